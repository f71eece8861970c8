/** The error that says why an isolation is not available, and what the user can do. */
import { defineCatalogue, translate } from '../../core/messages/catalogue.js';
import { JudgeError } from '../../core/messages/errors.js';
import type { Isolation } from '../../core/runner.js';

/** `cause` is what a supervisor printed when it failed to start. */
type Obstacle = 'not-linux' | 'no-python' | 'not-root' | 'no-bubblewrap' | { readonly cause: string };

const INSTALL = 'sudo apt install bubblewrap (Fedora: sudo dnf install bubblewrap)';

const messages = defineCatalogue(
  {
    headline: (isolation: string, cause: string) => `Isolation "${isolation}" is not available: ${cause}`,
    'not-linux': 'it needs Linux',
    'no-python': 'it needs Python 3.8 or later, and none was found',
    'not-root': 'it needs root',
    'no-bubblewrap': 'bubblewrap is not installed',
    namespaces: 'This machine may forbid namespaces, as containers do. There, root can use --isolation user',
    install: `The sandbox uses bubblewrap, on Linux: ${INSTALL}`,
    without: 'To run the programs unconfined, add --isolation none',
  },
  {
    headline: (isolation, cause) => `O isolamento "${isolation}" não está disponível: ${cause}`,
    'not-linux': 'ele requer Linux',
    'no-python': 'ele requer Python 3.8 ou mais recente, e nenhum foi encontrado',
    'not-root': 'ele requer root',
    'no-bubblewrap': 'o bubblewrap não está instalado',
    namespaces:
      'Esta máquina pode proibir namespaces, como fazem os contêineres. Neles, root pode usar --isolation user',
    install: `A sandbox usa o bubblewrap, no Linux: ${INSTALL}`,
    without: 'Para executar os programas sem confinamento, acrescente --isolation none',
  },
);

export function unavailable(isolation: Isolation, obstacle: Obstacle): JudgeError {
  const forbidden = typeof obstacle === 'object' && /^bwrap:.*(namespace|uid map|not permitted)/.test(obstacle.cause);
  return new JudgeError(
    translate(messages, (say) => {
      const cause = typeof obstacle === 'object' ? obstacle.cause : say[obstacle];
      const advice = [...(forbidden ? [say.namespaces] : []), say.install, say.without];
      return [say.headline(isolation, cause), ...advice].join('\n');
    }),
  );
}
