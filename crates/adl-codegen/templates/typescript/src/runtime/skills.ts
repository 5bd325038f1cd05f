import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Tool } from '@inference-gateway/adk';
import { settings } from './settings.js';

const FRONTMATTER = /^\uFEFF?---\r?\n(?:[\s\S]*?\n)??---[ \t]*(?:\r?\n|$)\s*/;

/** The prompt, followed by each skill's name and description. */
export function withSkills(prompt: string): string {
  if (settings.skills.length === 0) return prompt;
  const lines = settings.skills.map((skill) => `- ${skill.name}: ${skill.description}`);
  const advice = 'Before you use a skill, call load_skill with its name to read its instructions.';
  return [...(prompt ? [prompt, ''] : []), 'AVAILABLE SKILLS:', ...lines, advice].join('\n');
}

/** Gives the SKILL.md of the skill with that id. */
export type ReadSkill = (id: string) => Promise<string>;

export function skillsIn(directory: string): ReadSkill {
  return (id) => readFile(join(directory, id, 'SKILL.md'), 'utf8');
}

export function skillTool(read: ReadSkill): Tool {
  return {
    name: 'load_skill',
    description: 'Returns the instructions of one of the available skills.',
    parameters: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
    async execute(json) {
      const { name }: { name: string } = JSON.parse(json);
      const skill =
        settings.skills.find((each) => each.name === name) ??
        settings.skills.find((each) => each.id === name);
      if (!skill) throw new Error(`unknown skill ${name}`);
      return (await read(skill.id)).replace(FRONTMATTER, '');
    },
  };
}
