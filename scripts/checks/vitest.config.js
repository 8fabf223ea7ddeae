export default {
  test: {
    include: ['scripts/checks/*.test.js'],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/\/dist\//] } },
  },
};
