/** Recognises the runs that the machine spoiled. Such a run is repeated alone, and never decides a verdict. */

import { MachineError } from '../messages/errors.js';
import type { Outcome } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Box, Ending, Facts } from '../runner.js';
import { toText } from '../text/bytes.js';

/** The signals that an administrator, a shutdown or a lack of memory sends. A bug does not cause them. */
const OUTSIDE_SIGNALS: Readonly<Record<string, number>> = { SIGHUP: 1, SIGINT: 2, SIGKILL: 9, SIGTERM: 15 };

/** The words with which a program can end itself by one of those signals. */
const SENDS_SIGNALS = /kill|\braise\s*\(|raise_?signal|KeyboardInterrupt|terminate|destroy|setrlimit/i;

/** What a compiler's driver prints when the machine ended or could not start one of its steps. */
const SPOILED_BUILD =
  /^([^\s:]+: )+((fatal |internal compiler )?error: )?((Killed|Terminated|Hangup|Interrupt)\b|\S+ terminated with signal (1|2|9|15)\b|.*\b(v?fork|posix_spawn): )|^make.*\*\*\* .*(Killed|Terminated)$|\(signal: (9|15)\b|failed in phase .*Exit code: -(9|15)\b/m;

/** A box whose runs throw a `MachineError` when `findFault` names a fault. */
export function watchedBox(box: Box, findFault: (facts: Facts) => string | undefined): Box {
  const check = (facts: Facts): Facts => {
    const fault = findFault(facts);
    if (fault !== undefined) throw new MachineError(fault);
    return facts;
  };
  return {
    ...box,
    run: (request, input) => box.run(request, input).then(check),
    converse(request, listener) {
      const conversation = box.converse(request, listener);
      return Object.assign(conversation, { facts: conversation.facts.then(check) });
    },
  };
}

/** The fault of the machine that ended a run, if any. On a `lastTry`, the program is blamed for all that it could have done itself. */
export function machineFault(facts: Facts, program: Program, lastTry = false): string | undefined {
  if (wasStarved(facts)) return 'the machine was too busy to run the program';
  const signal = outsideSignal(facts.ending);
  if (signal === undefined) return undefined;
  const sendsSignals = (): boolean => program.files.some(({ content }) => SENDS_SIGNALS.test(toText(content)));
  if (lastTry && (facts.ending.kind === 'exit' || sendsSignals())) return undefined;
  const cause = signal === 'SIGKILL' ? '. The machine may have run out of memory' : '';
  return `${program.name} was ended by ${signal}, which aval did not send${cause}`;
}

/** Whether a program was blamed for a signal that may have come from the machine. */
export function mayHaveBeenKilled({ findings }: Outcome): boolean {
  return findings.some(
    (finding) =>
      (finding.kind === 'signal' && outsideSignal(finding)) ||
      (finding.kind === 'exit-status' && outsideSignal({ kind: 'exit', status: finding.status })),
  );
}

export function buildFault(facts: Facts, program: Program): string | undefined {
  const line = facts.ending.kind === 'exit' && facts.ending.status !== 0 && SPOILED_BUILD.exec(toText(facts.stderr));
  if (line) return `the machine stopped the compiler: ${line[0]}`;
  return machineFault(facts, { ...program, name: `the build of ${program.name}` });
}

/** Whether other work took a large part of the processors during a run. That also raises a program's CPU time. */
export function wasCrowded({ machineBusy, queuedMs = 0, usage: { cpuMs, wallMs } }: Facts): boolean {
  // A program with more CPU time than wall time has threads that wait for each other.
  return machineBusy ?? (queuedMs > (wallMs ?? 0) / 5 && (cpuMs ?? 0) < (wallMs ?? 0));
}

/** It reached its wall limit, although that limit grows while a program waits for a processor. */
function wasStarved({ ending, queuedMs = 0, usage: { cpuMs, wallMs } }: Facts): boolean {
  const timedOut = ending.kind === 'limit' && ending.limit === 'wall';
  return timedOut && queuedMs > 0.75 * (wallMs ?? 0) && (cpuMs ?? 0) < (wallMs ?? 0) / 4;
}

/** A shell and the JVM report a signal as the exit status 128 plus its number. */
function outsideSignal(ending: Ending): string | undefined {
  return Object.keys(OUTSIDE_SIGNALS).find((name) =>
    ending.kind === 'signal'
      ? ending.signal === name
      : ending.kind === 'exit' && ending.status - 128 === OUTSIDE_SIGNALS[name],
  );
}
