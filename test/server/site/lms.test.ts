import { expect, onTestFinished, test } from 'vitest';
import { lmsColumns } from '../../../src/course/data/lms.js';
import { eventually } from '../../report/html/in-browsers.js';
import { SiteClient } from '../../support/site-client.js';
import { CONTEXT_ID, type LaunchOptions, startPlatform } from '../identity/platform.js';
import type { PlatformMember } from '../identity/platform-claims.js';
import { AFTER, NO_NEGATIVES, RIGHT, reserveAddress, SQUARES, startSite } from './course.js';
import { follow, handIn, press, sees, useChromium } from './in-browser.js';

const open = useChromium();
const FROM_LMS = { roster: undefined, staff: undefined };

async function siteInLms(course: object, lti: object = {}, timeoutMs = 60_000) {
  const { url, forwardTo } = await reserveAddress();
  const members: PlatformMember[] = [
    { userId: 'u1', role: 'student', name: 'Learner 1', sourcedId: 's1' },
    { userId: 'u2', role: 'student', name: 'Learner 2', sourcedId: 's2' },
    { userId: 'u3', role: 'student', name: 'Learner 3', sourcedId: 's3' },
    { userId: 'u8', role: 'marker', name: 'Assistant 8' },
    { userId: 'u9', role: 'instructor', name: 'Teacher 9', sourcedId: 't1' },
  ];
  const platform = await startPlatform({ toolUrl: url, members });
  onTestFinished(platform.close);
  const site = await startSite(
    { course: { url, lti: { ...platform.settings, course: CONTEXT_ID, ...lti }, ...course } },
    { timeoutMs },
  );
  forwardTo(site.address);
  const launch = async (options: LaunchOptions) => {
    const page = await open(platform.launchPage({ assignment: 'lab', ...options }));
    await press(page, 'Open');
    return page;
  };
  /** Without a browser. */
  const beginLaunch = async (options: LaunchOptions) => {
    const client = new SiteClient(url);
    const { location } = await client.post('/lti/login', Object.fromEntries(platform.loginParams(options)));
    return { client, fields: Object.fromEntries(await platform.launchParams(location)) };
  };
  const scores = () => Object.fromEntries(platform.scores.map(({ userId, scoreGiven }) => [userId, scoreGiven]));
  return { site, platform, members, launch, beginLaunch, scores };
}

test('a week in an LMS: launches, its roster, and grades that arrive although it refuses and fails', async () => {
  const { site, platform, members, launch, scores } = await siteInLms(FROM_LMS);
  const teacher = await launch({ userId: 'u9' });
  await sees(teacher, 'Release the grades');
  await follow(teacher, 'People');
  await press(teacher, 'Read the roster');
  await sees(teacher, /u8 Assistant 8 marker.*u9 Teacher 9 instructor.*u1 Learner 1 student.*u3 Learner 3/);

  const framed = await launch({ userId: 'u1', framed: true });
  const [student] = await Promise.all([
    framed.context().waitForEvent('page'),
    framed.frameLocator('iframe').getByRole('link', { name: 'new tab' }).click(),
  ]);
  await handIn(student, 'twice.py', NO_NEGATIVES);
  await sees(student, /Learner 1 \(u1\).*Passed 2 of 2 open tests/);
  await site.handIn('u2', RIGHT);
  await site.idle();

  members.splice(2, 1, { userId: 'u4', role: 'student', name: 'Learner 4' });
  platform.behave('members', 'fail');
  await press(teacher, 'Read the roster');
  await sees(teacher, /500.*Learner 3/);
  platform.behave('members', 'ok');
  await press(teacher, 'Read the roster');
  await sees(teacher, /Learner 2 student Link u4 Learner 4/);

  site.setTime(AFTER);
  platform.behave('scores', 'refuse');
  await teacher.goto(`${site.origin}/staff/lab`);
  expect(platform.requests).not.toContain('scores');
  await press(teacher, 'Release the grades');
  await press(teacher, 'Send now');
  await sees(teacher, /0 grades sent, 2 to send.*Some grades were not sent.*403/);
  platform.behave('scores', 'fail');
  await press(teacher, 'Send now');
  await sees(teacher, /Some grades were not sent.*500/);
  platform.behave('scores', 'ok');
  await site.lms.sendGrades();
  await eventually(async () => scores()).toEqual({ u1: 7.5, u2: 10 });

  await follow(teacher, 'Learner 1');
  const override = teacher.getByRole('form', { name: 'Override' });
  await override.getByLabel('Change').selectOption('excused');
  await override.getByLabel('Reason').fill('Ill');
  await override.getByRole('button').click();
  await eventually(async () => scores()).toEqual({ u1: undefined, u2: 10 });
  await site.lms.sendGrades();
  expect(platform.scores.map(({ userId }) => userId)).toEqual(['u1', 'u2', 'u1']);
}, 180_000);

test('a launch that the LMS refuses or that is not for this course signs nobody in', async () => {
  const { platform, launch } = await siteInLms(FROM_LMS);
  platform.behave('keys', 'fail');
  await sees(await launch({ userId: 'u1' }), /has a problem.*500/);
  platform.behave('keys', 'ok');
  await sees(await launch({ userId: 'u9', contextId: 'another' }), 'add "course: another" under "lti"');
  await sees(
    await launch({ userId: 'u1', assignment: 'lab2' }),
    'the assignment "lab2", which the course does not have',
  );
  platform.tamper({ signature: 'other-key' });
  await sees(await launch({ userId: 'u9' }), /You were not signed in.*not signed with/);
  platform.behave('auth', 'refuse');
  const page = await launch({ userId: 'u1' });
  await sees(page, 'the LMS refused the launch');
  await follow(page, 'Go to the first page');
  await sees(page, "Open an assignment in your course's learning platform");
});

test('while the LMS hangs, the site goes on, and the grades are sent when it is back', async () => {
  const { site, platform, launch, beginLaunch, scores } = await siteInLms({}, { id: 'sourcedId' }, 2000);
  platform.behave('keys', 'hang');
  await sees(await launch({ userId: 'u1' }), 'did not answer');
  platform.behave('keys', 'ok');
  platform.behave('members', 'hang');
  platform.behave('scores', 'hang');
  // On a busy machine, the short time limit can also end a request that does not hang.
  await eventually(async () => {
    const { client, fields } = await beginLaunch({ userId: 'u1', assignment: 'lab' });
    const teacher = await beginLaunch({ userId: 'u9', assignment: 'lab' });
    const replies = [
      await client.post('/lti/launch', fields),
      await teacher.client.post('/lti/launch', teacher.fields),
    ];
    return replies.map(({ status }) => status);
  }).toEqual([303, 303]);
  await site.handIn('s1', SQUARES);
  await site.handIn('s4', RIGHT);
  site.setTime(AFTER);
  await site.release();
  await site.lms.sendGrades();
  const instructor = await site.as('t1');
  expect((await instructor.get('/staff/lab')).text).toMatch(
    /No account in the LMS is known for s4.*s1: .*did not answer/,
  );
  expect((await instructor.get('/course/people')).text).toContain('did not answer');
  platform.behave('scores', 'ok');
  await eventually(() => site.lms.sendGrades().then(scores)).toEqual({ u1: 2.5 });
});

test('with a roster, an account is matched once, and cannot become somebody else', async () => {
  const { members, beginLaunch, site } = await siteInLms({}, { id: 'sourcedId' });
  const arrive = async (userId: string) => {
    const { client, fields } = await beginLaunch({ userId });
    const reply = await client.post('/lti/launch', fields);
    return reply.status === 303 ? /class="quiet">([^<]*)/.exec((await client.get('/')).body)[1] : reply.text;
  };
  expect(await arrive('u1')).toBe('Pupil 1 (s1)');
  await site.lms.readRoster();
  members[0] = { ...members[0], sourcedId: 's4' };
  members.push(
    { userId: 'u4', role: 'student', sourcedId: 's2' },
    { userId: 'u5', role: 'student', sourcedId: 't2' },
    { userId: 'u6', role: 'student', sourcedId: 's99' },
    { userId: 'u7', role: 'student' },
    { userId: 'u10', role: 'other', sourcedId: 's4' },
    { userId: 's4', role: 'instructor' },
    { userId: 'u12', role: 'marker', sourcedId: 's4' },
  );
  expect(await arrive('u1')).toBe('Pupil 1 (s1)');
  expect(await arrive('u4')).toContain('another account of the LMS is already known as "s2"');
  expect(await arrive('u5')).toContain('"t2" is on the staff, but is a student in the LMS');
  expect(await arrive('u6')).toContain('"s99" is not on the roster');
  expect(await arrive('u7')).toContain('did not send the field "sourcedId"');
  expect(await arrive('u10')).toContain('neither a student nor one of the staff');
  expect(await arrive('s4')).toBe('lms-s4');
  expect(await arrive('u12')).toContain('"s4" is on the roster, but is on the staff in the LMS');
  expect((await (await site.as('t1')).get('/course/people')).text).toContain('lms-s4 marker');

  const demoted = await site.as('lms-s4');
  members.splice(-2, 1, { userId: 's4', role: 'student' });
  expect(await arrive('s4')).toContain('is not on the roster');
  expect((await demoted.get('/staff/lab')).status).toBe(401);
});

test('a launch works once, and only in the browser that began it', async () => {
  const { beginLaunch, site } = await siteInLms(FROM_LMS);
  const { client, fields } = await beginLaunch({ userId: 'u1', assignment: 'lab' });
  const cookies = new Map(client.cookies);
  expect((await site.stranger().post('/lti/launch', fields)).status).toBe(400);
  expect((await client.post('/lti/launch', fields)).location).toBe('/assignments/lab');
  expect(lmsColumns(site.running.data.db, 'lab')).toEqual([]);
  for (const [name, value] of cookies) client.cookies.set(name, value);
  expect((await client.post('/lti/launch', fields)).status).toBe(400);
});
