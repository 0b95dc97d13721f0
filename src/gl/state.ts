/**
 * Makes a context skip calls that would change nothing, so that passes and painters can set all the state that they
 * need without knowing what ran before. It shadows the context's own methods, so no caller can put it out of step.
 */
const SETTERS = ['useProgram', 'bindVertexArray', 'depthMask', 'depthFunc', 'frontFace', 'activeTexture'] as const;
/** 0 is not known. */
const [ON, OFF] = [1, 2];

/** Call it again whenever the context may have been reset. */
export function skipRepeatedState(gl: WebGL2RenderingContext): void {
  const native: WebGL2RenderingContext = Object.getPrototypeOf(gl);
  for (const name of SETTERS) {
    const send = native[name] as (value: unknown) => void;
    let held: unknown;
    gl[name] = (value: unknown) => {
      if (value !== held) send.call(gl, value);
      held = value;
    };
  }

  // No two capabilities have the same low byte.
  const states = new Uint8Array(256);
  gl.enable = (capability) => {
    if (states[capability & 255] !== ON) native.enable.call(gl, capability);
    states[capability & 255] = ON;
  };
  gl.disable = (capability) => {
    if (states[capability & 255] !== OFF) native.disable.call(gl, capability);
    states[capability & 255] = OFF;
  };
}

export function setEnabled(gl: WebGL2RenderingContext, capability: GLenum, on: boolean): void {
  if (on) gl.enable(capability);
  else gl.disable(capability);
}
