/** Markup that is ready to write. Plain strings among an element's children are text, and are escaped. */
export type Xml = { markup: string };

export const element = (
  name: string,
  attributes: Record<string, string | number> = {},
  ...children: (Xml | string)[]
): Xml => {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeText(String(value))}"`);
  const inner = children.map((child) => (typeof child === 'string' ? escapeText(child) : `\n${child.markup}`));
  return { markup: `<${name}${pairs.join('')}${inner.length > 0 ? `>${inner.join('')}</${name}>` : '/>'}` };
};

export const xmlDocument = ({ markup }: Xml): string => `<?xml version="1.0" encoding="utf-8"?>\n${markup}\n`;

const escapeText = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
