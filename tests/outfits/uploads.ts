import { modelFilePath, TOKEN_HEADER, UPLOAD_PIECE_BYTES } from '@portalspace/protocol';

export async function sendPiece({ url }, token: string, piece: Uint8Array, size = piece.length, offset = 0) {
  const response = await fetch(`${url}/api/avatar?name=me.vrm&size=${size}&offset=${offset}`, {
    method: 'PUT',
    headers: { [TOKEN_HEADER]: token, 'content-type': 'application/octet-stream' },
    body: piece,
  });
  return { status: response.status, ...(await response.json()) };
}

/** Resolves with the last answer. */
export async function upload(server, token: string, given: Uint8Array | Promise<Uint8Array>) {
  const bytes = await given;
  for (let offset = 0; ; offset += UPLOAD_PIECE_BYTES) {
    const answer = await sendPiece(
      server,
      token,
      bytes.subarray(offset, offset + UPLOAD_PIECE_BYTES),
      bytes.length,
      offset,
    );
    if (answer.status !== 200 || answer.credit) return answer;
  }
}

export async function statusOfModel({ url }, model: string, token = '') {
  const path = `assets/${model.split('#')[1]}/${modelFilePath('model')}`;
  return (await fetch(`${url}/${path}`, { headers: { [TOKEN_HEADER]: token } })).status;
}
