import { defineCatalogue } from './catalogue.js';

/** What can go wrong with a command that a student runs. */
export const commandMessages = defineCatalogue(
  {
    error: 'error',
    warning: 'warning',
    interrupted: 'Interrupted.',
    seeHelp: '(add --help for the usage, with examples)',
    inputNeedsAnswer: 'the tests of this suite need more than an input, so it cannot run one of your own',
    inputNeedsExercise: 'this suite has several exercises. To use --input, name the file of one of them',
    internal: (what: string) => `a fault in aval itself: ${what}. Run it again with --debug to see where.`,
    noSuchTest: (glob: string, examples: string, near?: string) =>
      `no test matches "${glob}". ${near ? `Did you mean "${near}"?` : `The tests are: ${examples}`}`,
    suiteHasWarnings: 'this suite has warnings for its author, which --reveal shows',
    onlyHidden: 'only hidden tests match. Add --hidden to run them',
    noEntry: 'this suite names no file to look for. Give your program after the suite: aval check SUITE PROGRAM',
    entryMissing: (entry: string, near?: string) =>
      `there is no ${entry} in this folder. ${near ? `Did you mean "${near}"? It must be handed in as ${entry}: rename it.` : 'Go to the folder of your program, or give its path after the suite.'}`,
    expectedCount: (max: number) => `Expected a whole number from 1 to ${max}.`,
    expectedTime: 'Expected a time with its unit, such as 2s or 500ms.',
    expectedOneOf: (choices: string) => `Expected one of: ${choices}.`,
    overriddenFlag: (first: string, second: string) => `'${second}' replaces '${first}'`,
    /** Translates the messages of the argument parser, which are always in English. */
    usage: (english: string) => english,
    running: (done: number, total: number) => `tests: ${done} of ${total}`,
  },
  {
    error: 'erro',
    warning: 'aviso',
    interrupted: 'Interrompido.',
    seeHelp: '(acrescente --help para ver como usar, com exemplos)',
    inputNeedsAnswer:
      'os testes desta tarefa precisam de mais do que uma entrada, então não dá para usar uma entrada sua',
    inputNeedsExercise: 'esta tarefa tem vários exercícios. Para usar --input, indique o arquivo de um deles',
    internal: (what) => `uma falha no próprio aval: ${what}. Execute de novo com --debug para ver onde.`,
    noSuchTest: (glob, examples, near) =>
      `nenhum teste corresponde a "${glob}". ${near ? `Você quis dizer "${near}"?` : `Os testes são: ${examples}`}`,
    suiteHasWarnings: 'esta tarefa tem avisos para quem a escreveu, que --reveal mostra',
    onlyHidden: 'só há testes fechados aqui. Acrescente --hidden para executá-los',
    noEntry: 'esta tarefa não diz qual arquivo procurar. Indique seu programa depois dela: aval check TAREFA PROGRAMA',
    entryMissing: (entry, near) =>
      `não há ${entry} nesta pasta. ${near ? `Você quis dizer "${near}"? O arquivo deve ser entregue como ${entry}: renomeie-o.` : 'Vá para a pasta do seu programa, ou indique o caminho dele depois da tarefa.'}`,
    expectedCount: (max) => `Use um número inteiro de 1 a ${max}.`,
    expectedTime: 'Use um tempo com a unidade, como 2s ou 500ms.',
    expectedOneOf: (choices) => `Use um destes: ${choices}.`,
    overriddenFlag: (first, second) => `'${second}' substitui '${first}'`,
    usage: (english) =>
      english
        .replace(/^error:/, 'erro:')
        .replace('unknown option', 'opção desconhecida')
        .replace('unknown command', 'comando desconhecido')
        .replace('missing required argument', 'falta o argumento')
        .replace(/option ('.*?') argument missing/, 'falta o valor da opção $1')
        .replace(/option ('.*?') argument ('.*') is invalid/, 'o valor $2 não serve para a opção $1')
        .replace(/option ('.*?') cannot be used with option/, 'a opção $1 não pode ser usada com')
        .replace(/too many arguments.*/, 'argumentos demais. Um nome com espaços precisa de aspas.')
        .replace(/Did you mean (one of )?/, 'Você quis dizer '),
    running: (done, total) => `testes: ${done} de ${total}`,
  },
);
