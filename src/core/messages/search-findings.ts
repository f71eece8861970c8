/** Why an output fails the comparison `unordered`, `contains` or `regex`. */
import type { CommonFinding } from '../model/finding.js';
import { visible } from '../text/visible.js';
import { count, defineCatalogue, type MessagesByKind } from './catalogue.js';

type SearchFinding = Extract<CommonFinding, { kind: 'other-lines' | 'text-not-found' | 'pattern-not-matched' }>;

export const searchFindingMessages = defineCatalogue<MessagesByKind<SearchFinding>>(
  {
    'other-lines': ({ file, missing, extra }) =>
      lines(
        `The lines of ${outputEn(file)} may come in any order, but they are not the expected ones.`,
        missing && `Missing: ${quote(missing.first)}${moreEn(missing.count)}`,
        extra && `Not expected, or printed too many times: ${quote(extra.first)}${moreEn(extra.count)}`,
      ),
    'text-not-found': ({ file, text, after }) =>
      after === undefined
        ? `${quote(text)} was not found in ${outputEn(file)}. Other text may stand around it, but it must not be part of a longer word or number.`
        : `${quote(text)} is in ${outputEn(file)}, but it must come after ${quote(after)}.`,
    'pattern-not-matched': ({ file, part, line }) =>
      lines(
        `The expected text is a pattern (a regular expression), and ${outputEn(file)} does not match it.`,
        line &&
          (part === undefined
            ? `The pattern ends before line ${line.number}: ${quote(line.text)}`
            : `Line ${line.number} is ${quote(line.text)}, and should match: ${visible(part)}`),
        !line && part !== undefined && `A line is missing at the end. It should match: ${visible(part)}`,
      ),
  },
  {
    'other-lines': ({ file, missing, extra }) =>
      lines(
        `As linhas d${outputPt(file)} podem vir em qualquer ordem, mas não são as esperadas.`,
        missing && `Falta: ${quote(missing.first)}${morePt(missing.count)}`,
        extra && `Não esperada, ou impressa vezes demais: ${quote(extra.first)}${morePt(extra.count)}`,
      ),
    'text-not-found': ({ file, text, after }) =>
      after === undefined
        ? `${quote(text)} não foi encontrado n${outputPt(file)}. Pode haver outro texto em volta, mas ele não pode ser parte de uma palavra ou de um número maior.`
        : `${quote(text)} está n${outputPt(file)}, mas deve vir depois de ${quote(after)}.`,
    'pattern-not-matched': ({ file, part, line }) =>
      lines(
        `O texto esperado é um padrão (uma expressão regular), e ${outputPt(file)} não corresponde a ele.`,
        line &&
          (part === undefined
            ? `O padrão termina antes da linha ${line.number}: ${quote(line.text)}`
            : `A linha ${line.number} é ${quote(line.text)}, e deveria corresponder a: ${visible(part)}`),
        !line && part !== undefined && `Falta uma linha no fim. Ela deveria corresponder a: ${visible(part)}`,
      ),
  },
);

function lines(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

function quote(text: string): string {
  return `"${visible(text)}"`;
}

function outputEn(file: string | undefined): string {
  return file ? `the file ${quote(file)}` : 'the output';
}

function outputPt(file: string | undefined): string {
  return file ? `o arquivo ${quote(file)}` : 'a saída';
}

function moreEn(all: number): string {
  return all > 1 ? ` and ${count(all - 1, 'more line')}` : '';
}

function morePt(all: number): string {
  return all > 1 ? ` e mais ${count(all - 1, 'linha')}` : '';
}
