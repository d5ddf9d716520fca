// Turns each ```pg2click code block into the element. Build with: npx eleventy
const site = process.env.PG2CLICK_SITE ?? 'http://127.0.0.1:8432/';

export default function configure(eleventy) {
  eleventy.addGlobalData('pg2click', site);
  eleventy.addPassthroughCopy('schema.sql');
  eleventy.amendLibrary('md', (markdown) => {
    const codeBlock = markdown.renderer.rules.fence;
    markdown.renderer.rules.fence = (tokens, index, ...rest) => {
      const block = codeBlock(tokens, index, ...rest);
      const [language, flag] = tokens[index].info.split(' ');
      if (language !== 'pg2click') return block;
      const editable = flag === 'editable' ? ' editable' : '';
      return `<pg2click-query schema-src="/schema.sql"${editable}>${block}</pg2click-query>\n`;
    };
  });
}
