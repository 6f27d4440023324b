import { createHouseTool } from './houses/tool.tsx';
import { createMaterialTool } from './materials/tool.tsx';
import { createRoadTool } from './roads/tool.tsx';
import type { ToolMaker } from './tool.ts';
import { createTreeTool } from './trees/tool.tsx';

/** The tools after Select, Place and Terrain, in the order of their tabs and their number keys. */
export const TOOL_MAKERS: Record<string, ToolMaker> = {
  houses: createHouseTool,
  materials: createMaterialTool,
  roads: createRoadTool,
  trees: createTreeTool,
};
