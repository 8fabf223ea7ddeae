export default {
  test: {
    include: ['scripts/checks/*.test.js'],
    testTimeout: 1_200_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/\/dist\//] } },
  },
};
