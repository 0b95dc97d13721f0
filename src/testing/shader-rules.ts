/**
 * What Direct3D, Metal and phones ask of a shader, beyond compiling on this machine.
 * Every branch of every `#if` is read and counted together, so what passes here passes for any choice of defines.
 */
import type { Defines, ShaderSource } from '../gl/shader.ts';
import { FRAME_DEFINES } from '../render/frame.ts';
import { closeOf, type Outline, outlineOf, splitOutside, type Variable } from './glsl-outline.ts';

type Rule = (outline: Outline, isVertex: boolean) => string[];

const BANNED_WORDS = {
  flat: 'costs a geometry shader on Direct3D and a compute pass on Metal: give every corner the same value',
  invariant: 'is ignored on Direct3D: draw both passes with one program, or offset the later one',
  gl_PointSize: 'costs a geometry shader on Direct3D, and may be limited to 1: draw quads',
  mediump: 'is 16 bits on phones and 32 here, so no test would see what it breaks',
  lowp: 'is as few as 9 bits on phones and 32 here, so no test would see what it breaks',
};

const bannedWords: Rule = ({ code }) =>
  Object.entries(BANNED_WORDS).flatMap(([word, why]) =>
    new RegExp(`\\b${word}\\b`).test(code) ? `"${word}" ${why}` : [],
  );

const isSampler = ({ type }: Variable): boolean => type.includes('sampler');

/** Rows of four numbers, as if nothing were packed together. */
function rowsOf(variables: Variable[]): number {
  const byName = new Map(variables.map((variable) => [variable.name, variable]));
  let rows = 0;
  for (const { type, name, length = '1' } of byName.values()) {
    const count = length.split('+').reduce((sum, term) => sum + Number(term), 0);
    if (!Number.isInteger(count)) throw new Error(`${name}[${length}]: give the greatest ${length} among the defines`);
    rows += Number(/^mat(\d)/.exec(type)?.[1] ?? 1) * count;
  }
  return rows;
}

/** The least that OpenGL ES 3.0 lets a device offer. */
const limits: Rule = ({ globals, blocks }, isVertex) => {
  const marked = (qualifier: string): Variable[] => globals.filter(({ qualifiers }) => qualifiers.includes(qualifier));
  const counts: [string, number, number][] = [
    ['samplers', rowsOf(marked('uniform').filter(isSampler)), 16],
    ['uniform vectors', rowsOf(marked('uniform').filter((uniform) => !isSampler(uniform))), isVertex ? 256 : 224],
    ['varyings', rowsOf(marked(isVertex ? 'out' : 'in')), 15],
    isVertex ? ['attributes', rowsOf(marked('in')), 16] : ['outputs', rowsOf(marked('out')), 4],
    ['uniform blocks', blocks.length, 12],
    ['bytes in a uniform block', Math.max(0, ...blocks.map(rowsOf)) * 16, 16_384],
  ];
  return counts.flatMap(([what, count, most]) =>
    count > most ? `${count} ${what}, where WebGL2 promises ${most}` : [],
  );
};

/** ANGLE passes every sampler to HLSL as a uint, and HLSL cannot always tell a uint from an int. */
const overloads: Rule = ({ functions }) => {
  const seen = new Map<string, string>();
  return functions.flatMap(({ name, parameters }) => {
    const signature = `${name}(${parameters.map(({ type }) => type).join(', ')})`;
    const inHlsl = signature.replace(/\b([iu]?sampler[23C]\w+|uint)\b/g, 'int').replace(/\buvec/g, 'ivec');
    const other = seen.get(inHlsl) ?? signature;
    seen.set(inHlsl, signature);
    return other === signature ? [] : `${other} and ${signature} are one function on Direct3D: rename one`;
  });
};

/** The arguments of each call of `name`. */
function callsOf(code: string, name: string): string[][] {
  return [...code.matchAll(new RegExp(`\\b(?:${name})\\s*\\(`, 'g'))].map(({ 0: head, index }) =>
    splitOutside(code.slice(index + head.length, closeOf(code, index + head.length - 1)), ','),
  );
}

function loopsIn(code: string): string[] {
  return [...code.matchAll(/\b(?:for|while)\s*\(|\bdo\s*\{/g)].map(({ 0: head, index }) => {
    let at = index + head.length - 1;
    for (; at < code.length && code[at] !== ';' && code[at] !== '{'; at++) if (code[at] === '(') at = closeOf(code, at);
    return code.slice(index, code[at] === '{' ? closeOf(code, at) : at);
  });
}

/** HLSL has to unroll such a loop, or fails. Where the loop can end early, ANGLE makes the derivatives zero instead. */
const derivativesInLoops: Rule = ({ functions }, isVertex) => {
  const needy = ['dFdx', 'dFdy', 'fwidth', 'texture', 'textureOffset', 'textureProj', 'textureProjOffset'];
  const needsThem = (code: string): boolean => callsOf(code, needy.join('|')).length > 0;
  for (const { name, body } of functions) if (needsThem(body)) needy.push(name);
  return functions
    .filter(({ body }) => !isVertex && loopsIn(body).some(needsThem))
    .map(({ name }) => `${name}() takes derivatives in a loop, which Direct3D cannot: use textureGrad or textureLod`);
};

/** ANGLE turns it into SampleCmp, which HLSL has only in pixel shaders. */
const shadowLevels: Rule = ({ code, globals }, isVertex) =>
  callsOf(isVertex ? code : '', 'texture\\w*Lod\\w*')
    .filter(([sampler]) => globals.some(({ name, type }) => name === sampler && type.endsWith('Shadow')))
    .map(([sampler]) => `textureLod(${sampler}) fails in a vertex shader on Direct3D: use textureGrad`);

/** The first is three.js's issue 14137, and the second WebKit's bug 319298. */
const outParameters: Rule = ({ code, functions, globals, structs }) =>
  functions.flatMap(({ name, parameters }) =>
    parameters.flatMap(({ qualifiers, type }, index) => {
      if (qualifiers.includes('out') && structs.includes(type))
        return `${name}() has an "out" struct, which crashes some Adreno drivers: return it, or use "inout"`;
      const passed = qualifiers.some((word) => word.endsWith('out')) ? callsOf(code, name) : [];
      const global = globals.find((variable) => passed.some((list) => list[index]?.split(/[.[]/)[0] === variable.name));
      return global ? `${name}() writes to the global ${global.name}, which fails in some Safaris: pass a local` : [];
    }),
  );

const reversedEdges: Rule = ({ code }) =>
  callsOf(code, 'smoothstep')
    .filter(([from, to]) => Number(from) >= Number(to))
    .map(([from, to]) => `smoothstep(${from}, ${to}, x) is undefined, and differs between GPUs: use fadeOut`);

const RULES = [bannedWords, limits, overloads, derivativesInLoops, shadowLevels, outParameters, reversedEdges];

/**
 * Says why a .vert or .frag module, in any variant, would fail or be slow on Windows, a Mac or a phone.
 * `defines` gives the greatest value of each that sizes an array.
 */
export function shaderFaults(source: ShaderSource, defines: Defines = {}): string[] {
  const outline = outlineOf(source, { ...FRAME_DEFINES, ...defines });
  return RULES.flatMap((rule) => rule(outline, source.file.endsWith('.vert')));
}
