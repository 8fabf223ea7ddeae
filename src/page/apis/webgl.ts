import { HASH_SEED, mixText } from '../../core/support/fnv.js';
import type { PageParts } from '../page-parts.js';
import { patchMethod, prototypeOf, watchMethod } from '../patch.js';

/** The calls that say what is drawn. Queries and set-up differ between graphics cards. */
const HASHED =
  /^(uniform(?!Block)|buffer(Sub)?Data|(compressedT|t)ex(Sub)?Image|texParameter|activeTexture|shaderSource|attachShader|useProgram|bind(Texture|Buffer$|VertexArray|Framebuffer)|framebufferTexture|vertexAttrib|viewport|scissor|blend|blit|clear|(en|dis)able|cullFace|frontFace|depth|colorMask|stencil|lineWidth)/;
const DRAWS = /^(multiDraw|draw(Arrays|Elements|RangeElements))/;

/** `MAX_TEXTURE_IMAGE_UNITS`, by which engines size their batches and write their shaders. */
const TEXTURE_UNITS = 0x8872;
const FRAMEBUFFERS = [0x8d40, 0x8ca9];

/** WebGL 2 takes a part of an array, and the rest of it holds leftovers. */
function uploaded(args: unknown[]): unknown[] {
  const [target, offset, data, start, length] = args as [
    number,
    number,
    Float32Array,
    number?,
    number?,
  ];
  if (start === undefined || !data?.subarray) return args;
  return [target, offset, data.subarray(start, length ? start + length : undefined)];
}

/** Hashes what is drawn, and in a fast replay skips the drawing that nobody will see. */
export function takeOverWebGl({ page, surfaces }: PageParts): void {
  const { drawCalls, values } = page;
  const bound = new WeakMap<object, object | null>();
  const volatile = new WeakMap<object, boolean>();
  const surfaceOf = (gl: WebGLRenderingContext): object => bound.get(gl) ?? gl.canvas;

  function needsDrawing(gl: WebGLRenderingContext): boolean {
    if (!volatile.has(gl)) volatile.set(gl, !gl.getContextAttributes()?.preserveDrawingBuffer);
    // The browser clears such a canvas after each frame.
    if (!bound.get(gl) && volatile.get(gl)) surfaces.startBlank(gl.canvas);
    return surfaces.needsDrawing(surfaceOf(gl));
  }

  function patchDraw(
    owner: object | undefined,
    key: string,
    contextOf: (self: object) => object,
  ): void {
    const call = mixText(HASH_SEED, key);
    patchMethod(owner, key, (self, args, real) => {
      const gl = contextOf(self) as WebGLRenderingContext;
      drawCalls.add(call, gl.canvas, args);
      if (needsDrawing(gl)) real.apply(self, args);
    });
  }

  const patched = new WeakSet<object>();
  for (const prototype of ['WebGLRenderingContext', 'WebGL2RenderingContext'].map(prototypeOf)) {
    patchMethod<WebGLRenderingContext>(prototype, 'clear', (gl, [mask], real) => {
      // An atlas is cleared piece by piece.
      const isPartial = !!bound.get(gl) && gl.isEnabled(gl.SCISSOR_TEST);
      if (Number(mask) & gl.COLOR_BUFFER_BIT && !isPartial) surfaces.startBlank(surfaceOf(gl));
      if (needsDrawing(gl)) real.call(gl, mask);
    });
    for (const key of Object.getOwnPropertyNames(prototype ?? {})) {
      const call = mixText(HASH_SEED, key);
      if (DRAWS.test(key)) patchDraw(prototype, key, (gl) => gl);
      else if (key === 'bufferSubData')
        watchMethod<WebGLRenderingContext>(prototype, key, (gl, args) =>
          drawCalls.add(call, gl.canvas, uploaded(args)),
        );
      else if (HASHED.test(key))
        watchMethod<WebGLRenderingContext>(prototype, key, (gl, args) =>
          drawCalls.add(call, gl.canvas, args),
        );
      if (/^(readPixels|copyTex)/.test(key))
        watchMethod<WebGLRenderingContext>(prototype, key, (gl) => surfaces.read(surfaceOf(gl)));
      if (/^tex(Sub)?Image/.test(key))
        watchMethod(prototype, key, (_, args) => surfaces.read(args.at(-1)));
    }
    watchMethod<WebGLRenderingContext>(prototype, 'bindFramebuffer', (gl, [target, buffer]) => {
      if (FRAMEBUFFERS.includes(Number(target))) bound.set(gl, buffer as object | null);
    });
    patchMethod(prototype, 'getUniformLocation', (gl, args, real) => {
      const location = real.apply(gl, args);
      drawCalls.label(location, String(args[1]));
      return location;
    });
    patchMethod(prototype, 'getExtension', (gl, args, real) => {
      const extension = real.apply(gl, args) as object | null;
      if (!extension || patched.has(extension)) return extension;
      patched.add(extension);
      for (const key in extension) if (DRAWS.test(key)) patchDraw(extension, key, () => gl);
      watchMethod(extension, 'bindVertexArrayOES', (_, args) => drawCalls.add(0, extension, args));
      return extension;
    });
    patchMethod(prototype, 'getParameter', (gl, [name], real) => {
      const own = real.call(gl, name);
      if (name !== TEXTURE_UNITS || own === null) return own;
      return Math.min(Number(values.scalar('textureUnits', undefined, () => own)), Number(own));
    });
  }
}
