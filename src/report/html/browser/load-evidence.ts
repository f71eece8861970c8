import type { StudentEvidence } from '../class-data.js';

declare global {
  interface Window {
    /** What each file under `evidence/` calls. */
    receiveEvidence(name: string, evidence: StudentEvidence): void;
  }
}

const received = new Map<string, StudentEvidence>();

window.receiveEvidence = (name, evidence) => {
  received.set(name, evidence);
};

/** Undefined when the file is absent or damaged. `fetch` cannot read from a disk, but a script element can. */
export function loadEvidence(name: string): Promise<StudentEvidence | undefined> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    const finish = (): void => {
      resolve(received.get(name));
      received.delete(name);
      script.remove();
    };
    script.addEventListener('load', finish);
    script.addEventListener('error', finish);
    script.src = `evidence/${name}`;
    document.head.append(script);
  });
}
