/** A cluster of 10 has 45 pairs. If all of them were listed, no other pair would be seen. */
export const PAIRS_PER_CLUSTER = 3;
