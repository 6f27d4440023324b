export type DatErrorCode =
  | 'not_a_dat'
  | 'old_format'
  | 'truncated'
  | 'bad_chain'
  | 'bad_directory'
  | 'bad_compression'
  | 'too_large'
  | 'past_end'
  | 'trailing_bytes'
  | 'bad_value'
  | 'unsupported';

/** Whatever is wrong with a dat file or one of its records. */
export class DatError extends Error {
  override readonly name = 'DatError';
  readonly code: DatErrorCode;

  constructor(code: DatErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
