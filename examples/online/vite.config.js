import shared from '../vite.config.js';
import { signalling } from './signalling.js';

const attach = ({ httpServer }) => signalling(httpServer);

export default {
  ...shared,
  plugins: [
    ...shared.plugins,
    { name: 'signalling', configureServer: attach, configurePreviewServer: attach },
  ],
};
