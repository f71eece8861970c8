import { defineCatalogue } from './catalogue.js';

export const doctorMessages = defineCatalogue(
  {
    languages: 'Languages, each tested with a tiny program',
    frameworks: 'Frameworks for unit tests',
    limits: (isolation: string) => `Limits, with isolation "${isolation}"`,
    isolation: 'Isolation',
    memoryCheck: 'The memory check, tested with a tiny program that leaks',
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
    unconfined:
      'no sandbox works here, so programs run unconfined and can use your files. "aval doctor" says why, and --isolation none hides this warning',
    unseen: (modules: string, folder: string) =>
      `Programs cannot import what is only in ${folder}: ${modules}. If they need it, install it in a virtualenv, and activate that before you run aval`,
  },
  {
    languages: 'Linguagens, cada uma provada com um programa mínimo',
    frameworks: 'Frameworks de testes de unidade',
    limits: (isolation) => `Limites, com o isolamento "${isolation}"`,
    isolation: 'Isolamento',
    memoryCheck: 'A verificação de memória, provada com um programa mínimo que tem um vazamento',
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
    unconfined:
      'nenhuma sandbox funciona aqui, então os programas rodam sem confinamento e podem usar os seus arquivos. "aval doctor" diz por quê, e --isolation none oculta este aviso',
    unseen: (modules, folder) =>
      `Os programas não podem importar o que está só em ${folder}: ${modules}. Se precisarem disso, instale em um virtualenv, e ative-o antes de executar o aval`,
  },
);
