import { expect, test } from 'vitest';
import { analyze } from '../pipeline';
import { toReport } from './report';
import { reportJson, writeReportJson } from './report-json';

const quoted = (name: string) => `"${name.replaceAll('"', '\\"')}"`;

test.each([[['a', 'b']], [['x},{', 'y},']], [['},{"id":', ',', ':']], [['},"k', '$&']]])(
  'the text of a report holds the report, with names such as %j',
  (names) => {
    const source = `digraph { ${names.map(quoted).join(' -> ')} }`;
    const report = toReport(analyze({ source, language: 'graph' }));
    expect(report.loops).toMatchObject([{ ops: names.map((id) => ({ id })) }]);
    expect(JSON.parse(reportJson(report))).toEqual(JSON.parse(JSON.stringify(report)));
  },
);

test('each operation and each edge has one line, and other fields are indented', () => {
  const report = toReport(analyze({ source: 'digraph { a -> b -> c }', language: 'graph' }));
  const lines = reportJson(report).split('\n');
  expect(lines.filter((line) => /^ {8}\{"id":.*\},?$/.test(line))).toHaveLength(3);
  expect(lines.filter((line) => /^ {8}\{"from":.*\},?$/.test(line))).toHaveLength(2);
  expect(lines).toContain('        "ii": 1,');
});

test('a report with nothing in it is still JSON', () => {
  const report = toReport(analyze({ source: 'digraph {', language: 'graph' }));
  expect(reportJson(report)).toBe(`${JSON.stringify(report, null, 2)}\n`);
});

test('a long report comes in pieces, still with one line for each operation', () => {
  const names = Array.from({ length: 450 }, (_, index) => `n${index}`);
  const source = `digraph { ${names.join('; ')} }`;
  const report = toReport(analyze({ source, language: 'graph', options: { verify: false } }));
  const pieces: string[] = [];
  writeReportJson(report, (piece) => pieces.push(piece));
  expect(pieces.length).toBeGreaterThan(2);
  expect(JSON.parse(pieces.join(''))).toEqual(JSON.parse(JSON.stringify(report)));
  expect(pieces.join('').match(/^ {8}\{"id":"n\d+",[^{]*\},?$/gm)).toHaveLength(450);
});
