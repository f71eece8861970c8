import type { PairedCode } from '../../similarity/paired-code.js';
import type { StudentEvidence } from '../class-data.js';

declare global {
  interface Window {
    /** Each file in `evidence/` calls this function. */
    receiveEvidence(name: string, evidence: StudentEvidence): void;
    /** Each file in `similar/` calls this function. */
    receiveCode(name: string, code: PairedCode): void;
  }
}

const evidence = new Map<string, StudentEvidence>();
const code = new Map<string, PairedCode>();

window.receiveEvidence = (name, value) => void evidence.set(name, value);
window.receiveCode = (name, value) => void code.set(name, value);

export function loadEvidence(name: string): Promise<StudentEvidence | undefined> {
  return load('evidence', name, evidence);
}

export function loadCode(name: string): Promise<PairedCode | undefined> {
  return load('similar', name, code);
}

/** Undefined when the file is missing or damaged. It uses a script element, because `fetch` cannot read local files. */
function load<Value>(folder: string, name: string, received: Map<string, Value>): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const script = document.createElement('script');
    const finish = (): void => {
      resolve(received.get(name));
      received.delete(name);
      script.remove();
    };
    script.addEventListener('load', finish);
    script.addEventListener('error', finish);
    script.src = `${folder}/${name}`;
    document.head.append(script);
  });
}
