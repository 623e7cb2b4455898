import type { languages } from 'monaco-editor/editor';
import type { Language } from '../../../wasm-free-core';

export interface Grammar {
  readonly tokens: languages.IMonarchLanguage;
  readonly configuration: languages.LanguageConfiguration;
}

const BRACKETS: languages.CharacterPair[] = [
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
];

/** LLVM's names all have a sigil or a colon, so a bare word is a type or a keyword, whichever version wrote it. */
const llvm: Grammar = {
  configuration: {
    comments: { lineComment: ';' },
    brackets: BRACKETS,
    colorizedBracketPairs: [],
    wordPattern: /[%@!#]?[-\w$.]+/,
  },
  tokens: {
    tokenizer: {
      root: [
        [/;.*/, 'comment'],
        [/^\s*(?:[-\w$.]+|"[^"]*"):/, 'label'],
        [/%(?:[-\w$.]+|"[^"]*")/, 'identifier'],
        [/[@$](?:[-\w$.]+|"[^"]*")/, 'label'],
        [/[!#][-\w$.]*/, 'comment'],
        [/c?"[^"]*"?/, 'string'],
        [/(?:i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|label|metadata|token)\b/, 'type'],
        [
          /0x[\dA-Za-z]+|-?\d+(?:\.\d*)?(?:e[-+]?\d+)?|(?:true|false|null|undef|poison|zeroinitializer)\b/,
          'number',
        ],
        [/[A-Za-z_]\w*/, 'keyword'],
      ],
    },
  },
};

const graph: Grammar = {
  configuration: {
    comments: { lineComment: '//', blockComment: ['/*', '*/'] },
    brackets: BRACKETS,
    colorizedBracketPairs: [],
  },
  tokens: {
    ignoreCase: true,
    tokenizer: {
      root: [
        [/\/\/.*|^#.*/, 'comment'],
        [/\/\*/, 'comment', '@comment'],
        [/"(?:[^"\\]|\\.)*"?/, 'string'],
        [/(?:strict|digraph|graph|subgraph|node|edge)\b|->|--/, 'keyword'],
        [/[a-z_]\w*(?=\s*=)/, 'type'],
        [/[a-z_]\w*/, 'identifier'],
        [/-?\d+(?:\.\d*)?/, 'number'],
      ],
      comment: [
        [/\*\//, 'comment', '@pop'],
        [/[^*]+|\*/, 'comment'],
      ],
    },
  },
};

const c: Grammar = {
  configuration: graph.configuration,
  tokens: {
    tokenizer: {
      root: [
        [/\/\/.*/, 'comment'],
        [/\/\*/, 'comment', '@comment'],
        [/^\s*#\s*\w+/, 'label'],
        [/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'/, 'string'],
        [/(?:void|bool|char|short|int|long|float|double|(?:un)?signed|\w+_t)\b/, 'type'],
        [/(?:for|while|do|if|else|switch|case|default|break|continue|goto|return|sizeof)\b/, 'keyword'],
        [
          /(?:const|volatile|_{0,2}restrict_{0,2}|static|extern|inline|register|typedef|struct|union|enum)\b/,
          'keyword',
        ],
        [/[A-Za-z_]\w*/, 'identifier'],
        [/\.?\d(?:[eEpP][-+]|[\w.])*/, 'number'],
      ],
      comment: graph.tokens.tokenizer.comment,
    },
  },
};

export const GRAMMARS: Record<Language, Grammar> = { c, llvm, graph };
