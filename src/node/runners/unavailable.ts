/** The error that says why an isolation is not available, and what the user can do. */
import { readFileSync } from 'node:fs';
import { defineCatalogue, translate } from '../../core/messages/catalogue.js';
import { JudgeError } from '../../core/messages/errors.js';
import type { Isolation } from '../../core/runner.js';
import { ignoreErrors } from '../ignore-errors.js';

/** `cause` is what a supervisor printed when it failed to start, and `bubblewrap` is the path of what started it. */
type Obstacle = 'not-linux' | 'no-python' | 'not-root' | 'no-bubblewrap' | FailedStart;
type FailedStart = { readonly cause: string; readonly bubblewrap?: string };

/** Gives the value of a kernel setting, such as `user.max_user_namespaces`. Undefined if the kernel has none. */
type SettingReader = (name: string) => string | undefined;

const INSTALL = 'sudo apt install bubblewrap (Fedora: sudo dnf install bubblewrap)';

const APPARMOR = 'kernel.apparmor_restrict_unprivileged_userns';
/** AppArmor lets the namespace be made, and then refuses these first steps in it. */
const APPARMOR_SIGNS = /RTM_NEWADDR|uid map: Permission denied/;
/** The settings that turn user namespaces off when they are 0, each with a value that turns them on. */
const SWITCHES = { 'kernel.unprivileged_userns_clone': 1, 'user.max_user_namespaces': 15_000 };

const messages = defineCatalogue(
  {
    headline: (isolation: string, cause: string) => `Isolation "${isolation}" is not available: ${cause}`,
    'not-linux': 'it needs Linux',
    'no-python': 'it needs Python 3.8 or later, and none was found',
    'not-root': 'it needs root',
    'no-bubblewrap': 'bubblewrap is not installed',
    apparmor: (certain: boolean) =>
      `AppArmor ${certain ? 'restricts' : 'may restrict'} user namespaces here, as on Ubuntu 24.04. To allow them for bubblewrap, run:`,
    switchedOff: (name: string) => `User namespaces are turned off here, because ${name} is 0. To turn them on, run:`,
    namespaces: 'This machine may forbid namespaces, as containers do. There, root can use --isolation user',
    install: `Install it with: ${INSTALL}`,
    without: 'To run the programs unconfined, add --isolation none',
  },
  {
    headline: (isolation, cause) => `O isolamento "${isolation}" não está disponível: ${cause}`,
    'not-linux': 'ele requer Linux',
    'no-python': 'ele requer Python 3.8 ou mais recente, e nenhum foi encontrado',
    'not-root': 'ele requer root',
    'no-bubblewrap': 'o bubblewrap não está instalado',
    apparmor: (certain) =>
      `O AppArmor ${certain ? 'restringe' : 'talvez restrinja'} os namespaces de usuário aqui, como no Ubuntu 24.04. Para permiti-los ao bubblewrap, execute:`,
    switchedOff: (name) => `Os namespaces de usuário estão desligados aqui, pois ${name} é 0. Para ligá-los, execute:`,
    namespaces:
      'Esta máquina pode proibir namespaces, como fazem os contêineres. Neles, root pode usar --isolation user',
    install: `Instale com: ${INSTALL}`,
    without: 'Para executar os programas sem confinamento, acrescente --isolation none',
  },
);

export function unavailable(isolation: Isolation, obstacle: Obstacle, read: SettingReader = readSetting): JudgeError {
  return new JudgeError(
    translate(messages, (say) => {
      const cause = typeof obstacle === 'object' ? obstacle.cause : say[obstacle];
      const advice = typeof obstacle === 'object' ? remedyFor(obstacle, read, say) : [];
      const install = obstacle === 'no-bubblewrap' ? [say.install] : [];
      return [say.headline(isolation, cause), ...advice, ...install, say.without].join('\n');
    }),
  );
}

/** A line that starts with two spaces is a command. */
function remedyFor({ cause, bubblewrap }: FailedStart, read: SettingReader, say: typeof messages.en): string[] {
  if (!bubblewrap || !/^bwrap:.*(namespace|uid map|not permitted)/.test(cause)) return [];
  const off = Object.entries(SWITCHES).filter(([name]) => read(name) === '0');
  if (off.length > 0) {
    return off.flatMap(([name, value]) => [
      say.switchedOff(name),
      `  echo ${name}=${value} | sudo tee -a /etc/sysctl.d/99-user-namespaces.conf`,
      '  sudo sysctl --system',
    ]);
  }
  const restricted = read(APPARMOR);
  if (restricted === '0' || !APPARMOR_SIGNS.test(cause)) return [say.namespaces];
  const profile = `abi <abi/4.0>,\\nprofile aval-bwrap "${bubblewrap}" flags=(unconfined) {\\n  userns,\\n}\\n`;
  return [
    say.apparmor(restricted === '1'),
    `  printf '${profile}' | sudo tee /etc/apparmor.d/aval-bwrap`,
    '  sudo apparmor_parser -r /etc/apparmor.d/aval-bwrap',
    ...(restricted === '1' ? [] : [say.namespaces]),
  ];
}

function readSetting(name: string): string | undefined {
  return ignoreErrors(() => readFileSync(`/proc/sys/${name.replace('.', '/')}`, 'utf8').trim());
}
