/** What goes into a comparison, and what comes out. A score is evidence for a person to read, and never a verdict. */

export interface CodeFile {
  readonly path: string;
  /** With `\n` between its lines. */
  readonly text: string;
}

/** The code of one submission. */
export interface Work {
  readonly id: string;
  /** Two works of one group, such as a team, are not compared with each other. */
  readonly group?: string;
  readonly files: readonly CodeFile[];
}

export interface Pair {
  readonly a: string;
  readonly b: string;
  /** From 0 to 1. */
  readonly score: number;
}

/** Three or more works, each of which is very similar to another of them. */
export interface Cluster {
  readonly ids: readonly string[];
  /** The best pair of each member, most similar first. */
  readonly pairs: readonly Pair[];
}

/** A passage that two works share, as the lines that hold it. Lines are counted from 0, through all of a work's files. */
export interface Match {
  readonly a: readonly number[];
  readonly b: readonly number[];
}

/** Why all or some of a submission's code was left out. */
export interface Unread {
  readonly id: string;
  readonly reason: string;
}

export interface Comparison {
  /** How many works were long enough to compare. */
  readonly compared: number;
  /** The most similar pairs, in order. */
  readonly pairs: readonly Pair[];
  /** The best pair of each work, most similar first. */
  readonly closest: readonly Pair[];
  /** Largest first. */
  readonly clusters: readonly Cluster[];
  /** The works with too little code of their own to tell. */
  readonly tooShort: readonly string[];
  readonly unread: readonly Unread[];
  /** Longest first. */
  matchesOf(pair: Pair): Match[];
}

/** From this score, a pair is worth reading. docs/similarity.md says how it was chosen. */
export const NOTABLE_SCORE = 0.3;

/** From this score, a pair joins a cluster. With a lower one, chains of weak pairs would join unrelated works. */
export const CLUSTER_SCORE = 0.6;
