const explanations: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  ENOTDIR: 'is not a folder, or lies under something that is not. Check the path.',
  EEXIST: 'is a file where a folder is needed. Check the path.',
  EISDIR: 'is a folder where a file is needed. Check the path.',
  EACCES: 'is not accessible to this user. Check its permissions.',
  EPERM: 'is not accessible to this user. Check its permissions.',
  EROFS: 'is on a read-only disk. Choose another place.',
  ENOSPC: 'is on a full disk. Free some space.',
};

/** Completes a sentence that begins with a path. */
export function describeFileError(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return explanations[code] ?? `cannot be used: ${message}`;
}
