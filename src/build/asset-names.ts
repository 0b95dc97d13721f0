import type { Connect, Plugin, PreviewServer, ViteDevServer } from 'vite';

/** The page escapes $ & + , ; = and @ in a file's name, as some hosts need. Vite's servers do not undo that. */
const unescapeSigns: Connect.NextHandleFunction = (request, _, next) => {
  request.url = request.url?.replace(/\/assets\/[^?]*/, (path) =>
    path.replace(/%(24|26|2B|2C|3B|3D|40)/gi, decodeURIComponent),
  );
  next();
};

/** Lets the dev and preview servers find a file such as "rock+moss.glb". */
export function assetNames(): Plugin {
  const listen = ({ middlewares }: ViteDevServer | PreviewServer): void => void middlewares.use(unescapeSigns);
  return { name: 'asset-names', enforce: 'pre', configureServer: listen, configurePreviewServer: listen };
}
