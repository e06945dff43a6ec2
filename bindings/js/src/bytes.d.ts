/** The module in Base64. The build writes this file. */
export const base64: string;
