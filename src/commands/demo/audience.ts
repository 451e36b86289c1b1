/** Who is told the story: the console, or standard output. */
export type Audience = { say: (text: string) => void; afterStep: () => Promise<void> };

export type Play = (audience: Audience) => Promise<void>;
