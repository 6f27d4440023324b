import { expect, test } from 'vitest';
import { chooseClips } from '../../packages/core/space/src/clip-names.ts';

/** Clips are named as each of these makers and tools names them. */
test.each([
  [
    'KayKit',
    '1H_Melee_Attack_Chop,1H_Ranged_Shoot,1H_Ranged_Shooting,2H_Melee_Idle,Block_Attack,Block_Hit,Death_A_Pose,Death_B,' +
      'Hit_A,Idle,Jump_Full_Long,Jump_Idle,Jump_Land,Running_Strafe_Left,Running_B,Spellcast_Shoot,Walking_Backwards,Walking_C',
    'idle=Idle,walk=Walking_C,run=Running_B,air=Jump_Idle,dead=Death_B,attack=1H_Melee_Attack_Chop,shoot=1H_Ranged_Shoot,hurt=Hit_A',
  ],
  [
    'Kenney',
    'static,idle,walk,sprint,jump,fall,crouch,die,holding-right-shoot,attack-kick-right,attack-melee-right',
    'idle=idle,walk=walk,run=sprint,air=fall,dead=die,attack=attack-melee-right,shoot=holding-right-shoot',
  ],
  [
    'Mixamo',
    'Stand Up,Sitting Idle,Breathing Idle,Walking Backwards,Standing Walk Forward,Running Jump,Fast Run,Falling Back Death,' +
      'Dying,Falling To Landing,Falling Idle,Standing Melee Attack Downward,Hit Reaction,Firing Rifle,Waving,mixamo.com',
    'idle=Breathing Idle,walk=Standing Walk Forward,run=Fast Run,air=Falling Idle,dead=Dying,' +
      'attack=Standing Melee Attack Downward,shoot=Firing Rifle,hurt=Hit Reaction,wave=Waving',
  ],
  [
    "Quaternius's characters",
    'Rig|Run_Shoot,Rig|Idle_Gun_Shoot,Rig|Gun_Shoot,Rig|HitRecieve,Rig|Idle_Neutral,Rig|Kick_Left,Rig|Punch_Left,' +
      'Rig|Run_Back,Rig|Run,Rig|Sword_Slash,Rig|Walk|BaseLayer',
    'idle=Rig|Idle_Neutral,walk=Rig|Walk|BaseLayer,run=Rig|Run,attack=Rig|Sword_Slash,shoot=Rig|Gun_Shoot,hurt=Rig|HitRecieve',
  ],
  [
    "Quaternius's library",
    'Crouch_Idle_Loop,Death01,Hit_Chest,Idle_Talking_Loop,Idle_Loop,Jog_Fwd_Loop,Jump_Start,Jump_Loop,Spell_Simple_Shoot,' +
      'Pistol_Shoot,Punch_Jab,Sword_Attack_RM,Sword_Attack,Walk_Formal_Loop,Walk_Loop',
    'idle=Idle_Loop,walk=Walk_Loop,run=Jog_Fwd_Loop,air=Jump_Loop,dead=Death01,attack=Sword_Attack,shoot=Pistol_Shoot,hurt=Hit_Chest',
  ],
  ['a door', 'DoorOpen,DoorClose', 'on=DoorOpen,off=DoorClose'],
  ['clips that only sound right', 'Stand Up,Walk_Attack,Fall_Death', 'attack=Walk_Attack,dead=Fall_Death'],
  ["a clip with the motion's own name", 'Jump_Idle,air,Walk,walk', 'air=air,walk=walk'],
])('motions get the clips that a person would pick: %s', (_, clips, expected) => {
  const names = clips.split(',');
  const chosen = Array.from(chooseClips(names), ([motion, index]) => `${motion}=${names[index]}`);
  expect(chosen.toSorted()).toEqual(expected.split(',').toSorted());
});
