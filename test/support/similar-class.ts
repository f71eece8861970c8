import { type Disguise, FULL_DISGUISE, madeProgram, seedsOf } from './made-programs.js';

const STARTER = [1, 2, 3, 4];

/** The files of a suite with starter code, and of a class in which s2 copied from s1. s3 and s4 are one team. */
export function similarClass(): Record<string, string> {
  // The made functions may loop for ever, so each program ends first.
  const program = (own: number[], disguise?: Disguise) =>
    `print(3)\nexit()\n${madeProgram('py', [...STARTER, ...own], disguise)}`;
  return {
    'lab/suite.yaml': 'starter: starter\ntests:\n  - { input: "", output: "3" }\n',
    'lab/starter/lab.py': program([]),
    'roster.csv': 'id,group\ns1,\ns2,\ns3,t1\ns4,t1\n',
    'class/s1.py': `${program(seedsOf(1, 3))}# </script><img src=x>\n`,
    'class/s2.py': program(seedsOf(1, 3), FULL_DISGUISE),
    'class/t1.py': program(seedsOf(3, 3)),
  };
}
