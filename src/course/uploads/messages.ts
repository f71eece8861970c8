import { defineCatalogue } from '../../core/messages/catalogue.js';

/** Why an upload is refused. */
export const refusalMessages = defineCatalogue(
  {
    notOpen: 'This assignment is not open yet.',
    closed: 'The time to hand in this assignment has ended.',
    noAttemptsLeft: 'You have no attempts left.',
    tooManyUploads: (most: number) => `You have handed in this assignment ${most} times, which is the site's limit.`,
    noFiles: 'Choose a file to hand in.',
    emptyFiles: 'Your files are empty. Save them, and choose them again.',
    tooManyFiles: (most: number) => `An upload may have at most ${most} files. Put them in a zip.`,
    badName: (name: string) => `A file cannot be called "${name}". Rename it.`,
    sameName: (name: string) => `Two files are called "${name}". To keep their folders, put them in a zip.`,
    tooMuchCode: (mb: number) =>
      `An upload may have at most ${mb} MB of source code. Leave out libraries and large tables.`,
    cannotRun: (why: string) => `These files cannot be run: ${why}`,
  },
  {
    notOpen: 'Esta tarefa ainda não está aberta.',
    closed: 'O prazo para entregar esta tarefa terminou.',
    noAttemptsLeft: 'Você não tem mais tentativas.',
    tooManyUploads: (most) => `Você já entregou esta tarefa ${most} vezes, que é o limite do site.`,
    noFiles: 'Escolha um arquivo para entregar.',
    emptyFiles: 'Os seus arquivos estão vazios. Salve-os e escolha-os de novo.',
    tooManyFiles: (most) => `Uma entrega pode ter no máximo ${most} arquivos. Coloque-os em um zip.`,
    badName: (name) => `Um arquivo não pode se chamar "${name}". Mude o nome dele.`,
    sameName: (name) => `Dois arquivos se chamam "${name}". Para manter as pastas, coloque-os em um zip.`,
    tooMuchCode: (mb) =>
      `Uma entrega pode ter no máximo ${mb} MB de código-fonte. Deixe de fora bibliotecas e tabelas grandes.`,
    cannotRun: (why) => `Não dá para executar estes arquivos: ${why}`,
  },
);
