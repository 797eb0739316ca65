/** What is left of a header or a choice once case, width, spacing and punctuation are set aside. */
export function folded(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Takes off padding, and what keeps a spreadsheet from reading text as a number or a formula. */
export function unwrapped(cell: string): string {
  const text = cell.trim();
  if (!/^[='\u200b]|[\u200b\0]$/.test(text)) return text;
  return text
    .replace(/^\u200b|[\u200b\0]{1,200}$/g, '')
    .replace(/^="([^"]*)"$/, '$1')
    .replace(/^'(?=\s*[-=+@＝＋－＠]|[\d.]+$)/, '')
    .trim();
}
