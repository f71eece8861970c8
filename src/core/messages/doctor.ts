import { defineCatalogue } from './catalogue.js';

export const doctorMessages = defineCatalogue(
  {
    languages: 'Languages, each proved with a tiny program',
    limits: (isolation: string) => `Limits, with isolation "${isolation}"`,
    isolation: 'Isolation',
    limitNames: {
      wall: 'time on the clock',
      output: 'output',
      cpu: 'CPU time',
      memory: 'memory',
      processes: 'processes',
    },
    needsSupervisor: 'needs Linux and Python 3.8 or later; on Windows, use WSL',
    needsIsolation: 'needs the isolation "sandbox" or "user"',
    isolations: {
      sandbox: 'programs see no network, tests or other files',
      user: 'each program runs as a user of its own',
    },
  },
  {
    languages: 'Linguagens, cada uma provada com um programa mínimo',
    limits: (isolation) => `Limites, com o isolamento "${isolation}"`,
    isolation: 'Isolamento',
    limitNames: {
      wall: 'tempo no relógio',
      output: 'saída',
      cpu: 'tempo de CPU',
      memory: 'memória',
      processes: 'processos',
    },
    needsSupervisor: 'precisa de Linux e Python 3.8 ou mais novo; no Windows, use o WSL',
    needsIsolation: 'precisa do isolamento "sandbox" ou "user"',
    isolations: {
      sandbox: 'os programas não veem a rede, os testes nem outros arquivos',
      user: 'cada programa roda com um usuário só seu',
    },
  },
);
