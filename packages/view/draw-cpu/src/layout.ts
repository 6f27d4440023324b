// What the kernel and its host agree on. AssemblyScript compiles this file too, so it holds only plain numbers.

/** A colormap has a row for each level of light, and a column for each of the textures' colours. */
export const LEVELS = 64;
/** The row of the brightest light. The one after it is the same, and leaves room for dithering. */
export const FULL_LEVEL = 62;
/** The last of the textures' colours is always white. */
export const WHITE = 255;
/** How much the eye makes of a difference in each channel. */
export const RED_WEIGHT = 1.7;
export const GREEN_WEIGHT = 2.0;
export const BLUE_WEIGHT = 1.5;
export const LAMPS_MAX = 16;
/** The most pixels along a side of a picture or a shadow map. */
export const SIDE_MAX = 4096;

// The table of images has the frame's numbers first, then the rasteriser's own images, then the terrain's layers.
export const OWN_PIXELS = 256;
export const DISC_IMAGE = 0x10000;
/** The slopes of waves, east and north. */
export const WAVES_IMAGE = DISC_IMAGE + 1;
/** Cloud, and grain. */
export const CLOUDS_IMAGE = WAVES_IMAGE + 1;
export const FIRST_TERRAIN_IMAGE = CLOUDS_IMAGE + 1;
export const IMAGE_COUNT = FIRST_TERRAIN_IMAGE + 1024;

// Places in the block of 32-bit values that hold for a whole frame. A plane is the a, b and c of `a x + b y + c`, for
// the pixel in column x and row y. Points are relative to the eye.

/** Column-major, from a point to its column, row and nearness in the target, each times its depth, and that depth. */
export const VIEW = 0;
/** Three planes, for the point that a pixel shows at a depth of 1. */
export const RAY = VIEW + 16;
/** For a shadow map's column, row and nearness: a plane of `RAY`'s kind, the eye's own, and a step along x, y and z. */
export const SHADOW_AXIS = 7;
export const STILL_MAP = RAY + 9;
export const LIVE_MAP = STILL_MAP + 3 * SHADOW_AXIS;
export const RIGHT = LIVE_MAP + 3 * SHADOW_AXIS;
export const UP = RIGHT + 3;
export const SUN_DIRECTION = UP + 3;
export const SUNLIGHT = SUN_DIRECTION + 3;
export const MODEL_AMBIENT = SUNLIGHT + 3;
export const ROOM_AMBIENT = MODEL_AMBIENT + 3;
export const HORIZON = ROOM_AMBIENT + 3;
export const ZENITH = HORIZON + 3;
export const GLOW = ZENITH + 3;
/** Where the haze starts and how fast it grows, then the same for the fade at the end of the view. */
export const FOG = GLOW + 3;
/** How much thicker the haze is in the middle distance. */
export const MIDDLE_HAZE = FOG + 4;
/** How many rows of the daylight's colormap each light is worth. The last is for a white light of strength 1. */
export const SUN_LEVELS = MIDDLE_HAZE + 1;
export const MODEL_LEVELS = SUN_LEVELS + 1;
export const TERRAIN_LEVELS = MODEL_LEVELS + 1;
export const UNIT_LEVELS = TERRAIN_LEVELS + 1;
export const NIGHT = UNIT_LEVELS + 1;
export const VEIL = NIGHT + 1;
/** How brightly the stars and the sun's disc show, where the sky is our own. */
export const STARS = VEIL + 1;
export const DISC = STARS + 1;
export const GLITTER = DISC + 1;
export const WAVE_SHIFT = GLITTER + 1;
export const CLOUD_SHIFT = WAVE_SHIFT + 1;
export const LAMP_COUNT = CLOUD_SHIFT + 1;
/** `LAMPS_MAX` values each: x, y, z, reach, intensity, levels, the cone's axis and its cosine. */
export const LAMPS = LAMP_COUNT + 1;
/** The colour of the daylight in each row of its colormap. */
export const RAMP = LAMPS + 10 * LAMPS_MAX;
/** For each density of cloud, its colour and its opacity, as four bytes. */
export const CLOUD_COLORS = RAMP + 3 * LEVELS;
/** The colours of the land's sand, snow and earth. */
export const COVERS = CLOUD_COLORS + 256;
/** What far woods multiply a tile's turf by, and how far away the last trees are drawn. */
export const CANOPY = COVERS + 9;
export const TREE_METERS = CANOPY + 3;
export const UNIFORM_COUNT = TREE_METERS + 1;

// What a mesh's vertices hold.
export const RIGID = 0;
export const SKINNED = 1;
export const PIECE = 2;
export const PAINTED_SQUARES = 3;
export const LAND = 4;
export const PAINTED_LAND = 5;
export const TILE = 6;

// How models are drawn.
export const LIT = 0;
export const BAKED = 1;
export const IN_SKY = 2;
export const CASTING = 3;

// What portals do with the depth.
export const TEST_DEPTH = 0;
export const WRITE_DEPTH = 1;
export const REPLACE_DEPTH = 2;
