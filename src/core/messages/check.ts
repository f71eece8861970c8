import { count, defineCatalogue } from './catalogue.js';

/** Which of a suite's tests were run. */
export type Scope = 'all' | 'open' | 'chosen';

export const checkMessages = defineCatalogue(
  {
    alike: (n: number, ids: string) => `and ${n} more alike: ${ids}`,
    notBuilt: 'The program has an error that keeps it from starting, so no test was run:',
    hiddenFailed: (n: number) => `${count(n, 'hidden test')} failed.`,
    lostWithGroup: (n: number) =>
      `${count(n, 'test')} lost points only because another test of the same group did not pass.`,
    hiddenFailure: 'A hidden test shows only its verdict.',
    passed: (passed: number, of: number, scope: Scope) =>
      `Passed ${passed} of ${count(of, { all: 'test', open: 'open test', chosen: 'chosen test' }[scope])}.`,
    hiddenLeft: (n: number) =>
      `${count(n, 'hidden test was', 'hidden tests were')} not run, and will count for the grade too.`,
    part: (title: string, points: string, max: string) => `${title}: ${points} of ${max} points.`,
    score: (score: string, max: string) => `Score: ${score} of ${max}.`,
    unenforced:
      'This machine cannot enforce the CPU time and memory limits: only time on the clock and output were limited.',
    notCompared: 'There is no expected output for this input, so check the answer yourself.',
    illegalInput: (why: string) =>
      `This input breaks the rules of the assignment, so no answer is expected for it: ${why}`,
    finished: 'finished',
    allExercises: 'all exercises',
    notHandedIn: (exercise: string, file: string) => `${exercise}: missing. There is no ${file} among the files.`,
    watching: (path: string) => `Watching ${path}: save it to check again. Ctrl-C stops.`,
  },
  {
    alike: (n, ids) => `e mais ${n} do mesmo jeito: ${ids}`,
    notBuilt: 'O programa tem um erro que o impede de começar, então nenhum teste foi executado:',
    hiddenFailed: (n) => `${count(n, 'teste fechado falhou', 'testes fechados falharam')}.`,
    lostWithGroup: (n) =>
      `${count(n, 'teste perdeu', 'testes perderam')} pontos só porque outro teste do mesmo grupo não passou.`,
    hiddenFailure: 'Um teste fechado mostra apenas o resultado.',
    passed: (passed, of, scope) =>
      `Passou em ${passed} de ${count(of, { all: 'teste', open: 'teste aberto', chosen: 'teste escolhido' }[scope], { all: 'testes', open: 'testes abertos', chosen: 'testes escolhidos' }[scope])}.`,
    hiddenLeft: (n) =>
      n === 1
        ? '1 teste fechado não foi executado, e também conta para a nota.'
        : `${n} testes fechados não foram executados, e também contam para a nota.`,
    part: (title, points, max) => `${title}: ${points} de ${max} pontos.`,
    score: (score, max) => `Nota: ${score} de ${max}.`,
    unenforced:
      'Este computador não consegue impor os limites de CPU e de memória: só o tempo no relógio e a saída foram limitados.',
    notCompared: 'Não há saída esperada para esta entrada, então confira você a resposta.',
    illegalInput: (why) =>
      `Esta entrada não segue as regras da tarefa, então não há resposta esperada para ela: ${why}`,
    finished: 'terminou',
    allExercises: 'todos os exercícios',
    notHandedIn: (exercise, file) => `${exercise}: faltando. Não há ${file} entre os arquivos.`,
    watching: (path) => `Observando ${path}: salve para testar de novo. Ctrl-C encerra.`,
  },
);
