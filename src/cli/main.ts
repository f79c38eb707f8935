import { requireBuilt } from '../system/code-cache.ts';

requireBuilt('cli.js');
