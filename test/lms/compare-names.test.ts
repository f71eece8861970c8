import { expect, test } from 'vitest';
import { namesDiffer } from '../../src/lms/compare-names.js';

test.each([
  ['Aluna da Turma', 'Estudante da Noite', true],
  ['Team A', 'Student A', true],
  ['Grupo 1', 'Aluno 1', true],
  ['TRÊS, Aluna', 'Aluna Tres', false],
  ['A. Exemplo', 'Aluna Exemplo', false],
  ["D'Exemplo", 'DExemplo', false],
  ["D'Exemplo", 'D Exemplo', false],
  ['Aluna&Exemplo', 'Alunaamp;Exemplo', false],
  ["D'Exemplo", "D'Outra", true],
  ['Le Do', 'Do, Le', false],
  ['Participante', 'Aluna Exemplo', false],
  [undefined, 'Aluna Exemplo', false],
])('%s and %s are different people: %s', (a, b, expected) => {
  expect([namesDiffer(a, b), namesDiffer(b, a)]).toEqual([expected, expected]);
});
