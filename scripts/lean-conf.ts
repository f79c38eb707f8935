import type { Plugin } from 'esbuild';

/** Bundles conf without the libraries behind its `schema` and `migrations` options: we use neither, and they load slowly. */
export const leanConf: Plugin = {
  name: 'lean-conf',
  setup(build) {
    build.onResolve({ filter: /^(ajv|semver)/ }, ({ importer, path }) =>
      importer.includes('/node_modules/conf/') ? { path, namespace: 'unused' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};
