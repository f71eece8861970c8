import type { StudentEvidence } from '../class-data.js';

declare global {
  interface Window {
    /** Each file in `evidence/` calls this function. */
    receiveEvidence(name: string, evidence: StudentEvidence): void;
  }
}

const received = new Map<string, StudentEvidence>();

window.receiveEvidence = (name, evidence) => {
  received.set(name, evidence);
};

/** Undefined when the file is missing or damaged. It uses a script element, because `fetch` cannot read local files. */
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
