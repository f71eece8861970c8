import { expect, test } from 'vitest';
import { useRunner } from '../../support/runners.js';
import { gradeClassOf, ROWDY } from './rowdy-class.js';

test("runaway programs change nobody else's verdicts", async (context) => {
  await useRunner(context, 'sandbox');
  expect(await gradeClassOf(true, 1)).toEqual({ others: (await gradeClassOf(false, 1)).others, runaways: ROWDY });
});
