import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { toText } from '../../src/core/text/bytes.js';
import { studyClass } from '../../src/insights/study-class.js';
import { openIntake } from '../../src/lms/intake.js';
import { addGrading, currentGrading } from '../../src/store/gradings.js';
import { exportFeedback } from '../../src/workflows/export-feedback.js';
import { exportSources } from '../../src/workflows/export-sources.js';
import { grade } from '../../src/workflows/grade.js';
import { folderWith, writeFiles } from '../support/folder.js';

const SUITE = { languages: LANGUAGES, entry: 'lab.py', provide: [], starter: [] };

/** Each file holds its position in `paths`. A student's value is that number and the team's id, or else the state. */
async function owners(paths: string[], roster?: string) {
  const folder = folderWith({
    'r.csv': roster ?? '',
    ...Object.fromEntries(paths.map((path, at) => [`in/${path}`, `${at}`])),
  });
  const intake = await openIntake([join(folder, 'in')], SUITE, { roster: roster && join(folder, 'r.csv') });
  const found: Record<string, string> = {};
  for (const each of intake.submissions) {
    if ('read' in each) {
      const texts = (await each.read()).files.map(({ content }) => toText(content));
      found[each.id] = `${texts}${each.team ? ` of ${each.team.id}` : ''}`;
    } else found[each.id] = 'reason' in each ? each.reason.kind : each.state;
  }
  return { found, warnings: intake.warnings.join('\n') };
}

const inMoodle = (...folders: string[]) => folders.map((folder) => `${folder}_assignsubmission_file/lab.py`);
const worksheet = (...groups: string[]) =>
  `Identifier,Full name,Group\n${groups.map((group, at) => `Participant ${at + 1},Student ${'ABCD'[at]},${group}\n`).join('')}`;
const REVIEW = 'uncertain-team';

describe('whose work it is', () => {
  it.for<[string, string[], string | undefined, Record<string, string>]>([
    [
      "Moodle's cleaned names",
      inMoodle('Newtons_3', 'Ramp;D_1', 'Default group'),
      worksheet("Newton's", 'R&D', 'Green', 'Default group'),
      { 1: '0 of 3', 2: '1 of 1', 3: 'missing', 4: '2 of 0' },
    ],
    ['groups that are named for their ids', inMoodle('1_1', '2_2'), worksheet('1', '2'), { 1: '0 of 1', 2: '1 of 2' }],
    [
      'names that differ in case or accents',
      inMoodle('Três_7', 'tres_8'),
      worksheet('tres', 'Três', 'Tres'),
      { 1: '1 of 8', 2: '0 of 7', 3: 'missing' },
    ],
    [
      'two groups with one cleaned name',
      inMoodle('AB_1', 'Red_2'),
      worksheet('A:B', 'AB', 'Red'),
      { 1: REVIEW, 2: REVIEW, 3: '1 of 2' },
    ],
    [
      'a renamed group, whose number is a participant id',
      inMoodle('Old_2', 'Red_9'),
      worksheet('New', 'Red'),
      { 1: REVIEW, 2: '1 of 9', 'team 2': REVIEW },
    ],
    [
      'a team whose number is a participant id, and no group column',
      inMoodle('Team B_2', 'Red_9'),
      'Identifier,Full name\nParticipant 1,Student A\nParticipant 2,Student B\n',
      { 1: REVIEW, 2: REVIEW, 'team 2': REVIEW, 'team 9': REVIEW },
    ],
    [
      'the same, with a roster that has no names',
      inMoodle('Blue_2', 'Red_9'),
      'id\n1\n2\n',
      { 1: REVIEW, 2: REVIEW, 'team 2': REVIEW, 'team 9': REVIEW },
    ],
    [
      'the default group, and no group column',
      inMoodle('Default group'),
      'id,name\n1,Student A\n',
      { 1: REVIEW, 'team 0': REVIEW },
    ],
    [
      'students, of whom one has a new name and one is not on the roster',
      inMoodle('Student A_1', 'Student B_2', 'Aluna Nova_3', 'Student Z_9'),
      'id,name\n1,Student A\n2,Student B\n3,Student C\n',
      { 1: '0', 2: '1', 3: '2', 9: '3' },
    ],
    [
      'a roster of one section, in which one student has a new name',
      inMoodle('Student A_1', 'Aluna Nova_2', 'Student Y_8', 'Student Z_9'),
      'id,name\n1,Student A\n2,Student B\n',
      { 1: '0', 2: '1', 8: '2', 9: '3' },
    ],
    [
      'a worksheet of one section, with anonymous marking',
      inMoodle('Participant_1', 'Participant_9'),
      'Identifier,Status\nParticipant 1,Submitted\n',
      { 1: '0', 9: '1' },
    ],
    [
      "an older Moodle's folder for each member",
      inMoodle('Red-Student A_1', 'Red-Student B_2'),
      worksheet('Red', 'Red'),
      { 1: '0', 2: '1' },
    ],
    [
      'a worksheet with no known header',
      inMoodle('Étudiant Un_11'),
      'Identifiant,Nom complet,Statut\nParticipant11,Étudiant Un,\nParticipant12,Étudiant Deux,\n',
      { 11: '0', 12: 'missing' },
    ],
    [
      'a name from which Moodle removes an apostrophe',
      inMoodle('Aluna DExemplo_11'),
      "Identifier,Full name,Status\nParticipant 11,Aluna D'Exemplo,\nParticipant 12,Student Two,\n",
      { 11: '0', 12: 'missing' },
    ],
    [
      'Canvas groups with numbers in their names',
      ['team_1_501_9001_lab.py', 'blue_LATE_503_9002_1_lab.py'],
      'ID,Group\n1,Blue\n501,Team_1\n502,Team_1\n503,Blue\n504,Green\n',
      { 1: '1 of Blue', 501: '0 of Team_1', 502: '0 of Team_1', 503: '1 of Blue', 504: 'missing' },
    ],
    [
      'Canvas groups that are only lab sections',
      ['onestudent_501_9001_lab.py'],
      'ID,Name,Group\n501,Student One,A\n502,Student Two,A\n',
      { 501: '0', 502: 'missing' },
    ],
    [
      'a Canvas group that has another name in the roster',
      ['project1_501_9001_lab.py'],
      'ID,Name,Group\n501,Student One,A\n502,Student Two,A\n503,Student Three,B\n',
      { 501: '0', 502: REVIEW, 503: 'missing' },
    ],
    [
      'two Canvas groups with one name',
      ['red_501_9001_lab.py', 'red_502_9002_lab.py'],
      'ID,Group\n501,Red\n502,Red\n503,Red\n',
      { 501: REVIEW, 502: REVIEW, 503: REVIEW },
    ],
    [
      'two ids that the roster has',
      ['x_1_501_9001_lab.py'],
      'ID\n1\n501\n',
      { 1: 'uncertain-owner', 501: 'uncertain-owner' },
    ],
    [
      'the other members of Canvas groups whose file has two possible owners',
      ['red_1_4_2_lab.py'],
      'ID,Group\n1,Red\n2,Red\n4,Red_1\n5,Red_1\n6,Blue\n',
      { 1: 'uncertain-owner', 2: 'uncertain-owner', 4: 'uncertain-owner', 5: 'uncertain-owner', 6: 'missing' },
    ],
    [
      'two ids and no roster',
      ['team_1_501_9001_lab.py', 'one_502_9002_2026_lab.py'],
      undefined,
      { 1: 'uncertain-owner', 502: '1' },
    ],
    [
      'folders that are named for teams',
      ['red-fox/lab.py', 'blue/lab.py', 's4/lab.py'],
      'id,team\ns1,Red Fox\ns2,Red Fox\ns3,Blue\ns4,\n',
      { s1: '0 of red-fox', s2: '0 of red-fox', s3: '1 of blue', s4: '2' },
    ],
    [
      'one team among students who work alone',
      ['red/lab.py', 's3/lab.py', 's4/lab.py'],
      'id,team\ns1,Red\ns2,Red\ns3,\ns4,\n',
      { s1: '0 of red', s2: '0 of red', s3: '1', s4: '2' },
    ],
    [
      'some ids that are also the numbers of groups',
      ['1.py', '2.py', '4.py'],
      'id,group\n1,2\n2,1\n3,1\n4,2\n',
      { 1: '0', 2: '1', 3: 'missing', 4: '2' },
    ],
    [
      'numbers that fit students and groups equally well',
      ['1.py', '2.py'],
      'id,group\n1,2\n2,1\n3,1\n4,3\n',
      { 1: 'uncertain-owner', 2: 'uncertain-owner', 3: 'uncertain-owner', 4: 'missing' },
    ],
  ])('%s', async ([, paths, roster, expected]) => {
    expect((await owners(paths, roster)).found).toEqual(expected);
  });

  it('warns when Canvas seems to have groups that the roster lacks, or an id is only likely', async () => {
    const roster = 'ID,Name\n501,Student One\n502,Student Two\n';
    expect((await owners(['project1_501_9001_lab.py'], roster)).warnings).toContain('add a column "group"');
    const mostlyAlone = ['onestudent_501_9001_lab.py', 'twostudent_502_9002_lab.py', 'pair1_503_9003_lab.py'];
    const withPair = `${roster}503,Student Three\n504,Student Four\n`;
    expect((await owners(mostlyAlone, withPair)).warnings).toContain('labels such as "pair1"');
    expect((await owners(['one_501_9001_2026_lab.py'])).warnings).toContain('No roster confirms that id');
  });

  it('says how to settle a number that is both an id and a group', async () => {
    expect((await owners(['1.py'], 'id,Group\n1,2\n2,1\n')).warnings).toContain('rename the column "Group"');
  });

  it('warns when the worksheet has work that the download lacks', async () => {
    const roster =
      'Identifier,Last modified (submission)\nParticipant 1,2026-03-06 10:00\nParticipant 2,2026-03-06 11:00\nParticipant 3,-\n';
    expect((await owners(inMoodle('A_1'), roster)).warnings).toContain('has a submission time for 2, but');
  });
});

describe('a team assignment', () => {
  async function gradeTeams(policy: string, files = {}) {
    const folder = folderWith({
      'lab/suite.yaml': 'entry: lab.py\npoints: 10\ntests:\n  - { input: "", output: "1" }\n',
      'in/Red_3_assignsubmission_file/lab.py': 'print(1)',
      'r.csv': worksheet('Red', 'Red', 'Green'),
      'policy.yaml': `students:\n  ${policy}\n`,
      ...files,
    });
    const at = (path: string) => join(folder, path);
    const options = { roster: at('r.csv'), policy: at('policy.yaml'), out: at('out'), isolation: 'none' } as const;
    const { submissions } = await grade(at('lab'), [at('in')], options);
    const exported = async () => {
      const summary = await exportFeedback(at('out'), { for: 'moodle', out: at('f.zip') });
      const pages = Object.entries(unzipSync(readFileSync(at('f.zip'))));
      return { ...summary, pages: pages.map(([path, page]) => [path, strFromU8(page)]) };
    };
    return { at, submissions, exported };
  }

  it("has a grade for each member, and one page that shows nobody's own adjustment", async () => {
    const { at, submissions, exported } = await gradeTeams('1: { adjust: -2.25, reason: r, comment: Only for you }');
    const team = { id: '3', name: 'Red' };
    expect(submissions).toMatchObject([{ team, score: 7.75 }, { team, score: 10 }, { status: 'missing' }]);
    expect(readFileSync(at('out/grades.csv'), 'utf8')).toMatch(/,reason,team\n1,.*,Red\n/);
    const { pages, skipped } = await exported();
    expect(pages).toEqual([['Red_3_assignsubmission_file_/feedback.html', expect.stringContaining('Your own grade')]]);
    expect(pages[0]?.[1]).not.toMatch(/Only for you|7\.75|Student [AB]/);
    // A page for participant 3 would go to group 3.
    expect(skipped).toMatchObject([{ id: '3', reason: 'no team folder in the download' }]);
    exportSources(at('out'), { out: at('code') });
    expect(readdirSync(at('code'))).toEqual(['1']);
  });

  it('applies an entry for the team to every member', async () => {
    const { submissions, exported } = await gradeTeams('team Red: { entry: b.py, comment: For all }', {
      'in/Red_3_assignsubmission_file/b.py': 'print(2)',
    });
    expect(submissions.map(({ score }) => score)).toEqual([0, 0, null]);
    expect((await exported()).pages[0]?.[1]).toContain('For all');
  });

  it('counts each team as one program when it looks for suspect tests', async () => {
    const { at } = await gradeTeams('1: { comment: Hello }', {
      'in/Red_3_assignsubmission_file/lab.py': 'print(2)',
      'in/Green_4_assignsubmission_file/lab.py': 'print(2)',
      'in/Blue_5_assignsubmission_file/lab.py': 'print(1)',
      'r.csv': worksheet('Red', 'Green', 'Blue', 'Blue'),
    });
    expect(studyClass(at('out'), currentGrading(at('out'))).suspects).toMatchObject([{ agreeing: 2, ran: 3 }]);
  });

  it("runs the team's program once", async () => {
    const runs = join(folderWith(), 'runs');
    const source = `open(${JSON.stringify(runs)}, "a").write("x")\nprint(1)`;
    await gradeTeams('3: { excused: true }', { 'in/Red_3_assignsubmission_file/lab.py': source });
    expect(readFileSync(runs, 'utf8')).toBe('x');
  });

  it('gives no page when the members were graded on different files', async () => {
    const { exported } = await gradeTeams('2: { file: own.py }', { 'own.py': 'print(2)' });
    await expect(exported()).rejects.toThrow('graded on different files');
  });

  it('refuses to address pages from a grading that stored no teams', async () => {
    const { at, exported } = await gradeTeams('3: { excused: true }');
    const grading = currentGrading(at('out'));
    const submissions = grading.results.submissions.map((result) => ({ ...result, team: undefined }));
    addGrading(at('out'), { ...grading, results: { ...grading.results, submissions } });
    await expect(exported()).rejects.toThrow('worksheet of a team assignment');
  });
});

describe("Blackboard's receipt", () => {
  const stem = (id: string) => `Lab_${id}_attempt_2026-03-06-21-10-00`;
  const receiptWith =
    (end: string) =>
    (id: string, ...names: [string, string][]) => ({
      [`${stem(id)}.txt`]:
        `Nome: Aluno (${id})\r\n\r\nComentários:\r\n\tA: lab.py\r\n\tB: other.py\r\n\r\nArquivos:\r\n${names.map(([original, stored]) => `\tNome original: ${original}\r\n\tNome: ${stored}\r\n\r\n`).join('')}`.replaceAll(
          '\r\n',
          end,
        ),
    });

  it.for([
    ['Group_1', 'Group_2'],
    ['G_1 (am)', 'G_2 (am)'],
  ])('shows where the title ends and the name of a group begins: %s', async (groups) => {
    const folder = folderWith({ 'r.csv': `Username,Group\n1,${groups[1]}\n2,${groups[0]}\n3,${groups[0]}\n` });
    for (const group of groups) {
      writeFiles(folder, { [`in/${stem(group)}.txt`]: `Name: ${group}\n`, [`in/${stem(group)}_lab.py`]: '' });
    }
    const { submissions } = await openIntake([join(folder, 'in')], SUITE, { roster: join(folder, 'r.csv') });
    expect(submissions.map(({ team }) => team?.name)).toEqual([groups[1], groups[0], groups[0]]);
  });

  it.for(['\r\n', '\n', '\r'])('restores renamed files, and sends the uncertain ones to review: %j', async (end) => {
    const receipt = receiptWith(end);
    const folder = folderWith({ '0f3a.py': '', 'both.py': '', 'other.py': '' });
    writeFiles(folder, {
      ...receipt('s1', ['lab.py', `${stem('s1')}_lab.py`], ['funções.py', '0f3a.py']),
      ...receipt('s2', ['lab.py', `${stem('s2')}_lab.py`], ['util.py', 'gone.py']),
      ...receipt('s3', ['lab.py', 'both.py']),
      ...receipt('s4', ['lab.py', 'both.py']),
      [`${stem('s1')}_lab.py`]: 'import funções',
      [`${stem('s2')}_lab.py`]: '',
    });
    const { submissions, unmatched } = await openIntake([folder], SUITE);
    const [first, ...others] = submissions;
    const files = first && 'read' in first ? (await first.read()).files : [];
    expect(files.map(({ path }) => path).sort()).toEqual(['funções.py', 'lab.py']);
    const disputed = { reason: { kind: 'uncertain-owner', ids: ['s3', 's4'] } };
    expect(others).toMatchObject([{ reason: { kind: 'absent-files', files: ['util.py'] } }, disputed, disputed]);
    expect(unmatched).toEqual([join(folder, 'other.py')]);
    const useFiles = new Map([['s2', { entry: 'lab.py' }]]);
    expect((await openIntake([folder], SUITE, { useFiles })).submissions[1]).toHaveProperty('read');
  });
});
