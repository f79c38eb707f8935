import { isVendorVariable, lacksTranscript, type Resuming } from '../shared/resuming.ts';

export const resume: Resuming = {
  args: (id) => ['--resume', id],
  folderVariables: ['QWEN_HOME', 'QWEN_RUNTIME_DIR'],
  isRouteVariable: isVendorVariable,
  routeOptions: ['--auth-type', '--openai-base-url', '--openai-api-key', '--proxy', '--bare'],
  skipsPermissions: /-y|--yolo|--approval-mode[= ]["']?yolo["']?/,
  wasPurged: lacksTranscript,
};
