/**
 * Makes a context skip calls that would change nothing, so that passes and painters can set all the state that they
 * need without knowing what ran before. It shadows the context's own methods, so no caller can put it out of step.
 */
const SETTERS = ['useProgram', 'bindVertexArray', 'depthMask', 'depthFunc', 'frontFace'] as const;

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

  const enabled = new Map<GLenum, boolean>();
  const switchTo = (on: boolean) => (capability: GLenum) => {
    if (enabled.get(capability) === on) return;
    enabled.set(capability, on);
    (on ? native.enable : native.disable).call(gl, capability);
  };
  gl.enable = switchTo(true);
  gl.disable = switchTo(false);
}
