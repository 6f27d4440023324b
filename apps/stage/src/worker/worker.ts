// Fetching, parsing and meshing happen here, off the page's thread.
import { createBirpc } from 'birpc';
import { jobs } from './jobs.ts';

createBirpc(jobs, {
  post: (message) => postMessage(message),
  on: (listener) => addEventListener('message', ({ data }) => listener(data)),
});
