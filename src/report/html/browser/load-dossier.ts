import type { Dossier } from '../class-data.js';

declare global {
  interface Window {
    /** What each file under `evidence/` calls. */
    receiveEvidence(name: string, dossier: Dossier): void;
  }
}

const arrived = new Map<string, Dossier>();

window.receiveEvidence = (name, dossier) => {
  arrived.set(name, dossier);
};

/** Undefined when the file is absent or damaged. `fetch` cannot read from a disk, but a script element can. */
export function loadDossier(name: string): Promise<Dossier | undefined> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    const finish = (): void => {
      resolve(arrived.get(name));
      arrived.delete(name);
      script.remove();
    };
    script.addEventListener('load', finish);
    script.addEventListener('error', finish);
    script.src = `evidence/${name}`;
    document.head.append(script);
  });
}
