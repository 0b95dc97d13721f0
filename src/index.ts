/**
 * The public API: what `import … from 'highmeadow'` gives. A build keeps only what the game imports.
 * The comments below are the headings of docs/api.md, which `npm run docs` writes from each export's doc comment.
 */
/// <reference path="./gl/glsl.d.ts" preserve="true" />

// The app

export { type App, type Plugin, resource } from './engine/app.ts';
export type { Asset, AssetKind, Assets } from './engine/assets.ts';
export { type Clock, FIXED_STEP } from './engine/clock.ts';
export { type Page, pageOf, type Scene } from './engine/launch.ts';
export { useRandom } from './engine/random.ts';
export type { Order, Stage, System } from './engine/schedule.ts';
export { isStaged } from './engine/staged.ts';
export type { Timers } from './engine/timers.ts';
export { type Game, launch } from './launch.ts';
export type { Level } from './level/level.ts';
export type { MarkedPlace, OpenLevel } from './level/markers.ts';
export { InputError } from './util/errors.ts';
export { createSignal } from './util/signal.ts';

// Plugins

export { ambience } from '../systems/ambience/index.ts';
export { audio } from '../systems/audio/index.ts';
export { bakedLight } from '../systems/baked-light/index.ts';
export { birds } from '../systems/birds/index.ts';
export { bloom } from '../systems/bloom/index.ts';
export { followCamera } from '../systems/camera/index.ts';
export { characters } from '../systems/characters/index.ts';
export { contactShadows } from '../systems/contact-shadows/index.ts';
export { eyeAdaptation } from '../systems/eye-adaptation/index.ts';
export { grass } from '../systems/grass/index.ts';
export { lightShafts } from '../systems/light-shafts/index.ts';
export { lights } from '../systems/lights/index.ts';
export { menu } from '../systems/menu/index.ts';
export { navigation, showNavigation } from '../systems/navigation/index.ts';
export { particles } from '../systems/particles/index.ts';
export { physics } from '../systems/physics/index.ts';
export { player } from '../systems/player/index.ts';
export { propAnimation } from '../systems/prop-animation/index.ts';
export { props } from '../systems/props/index.ts';
export { reflections } from '../systems/reflections/index.ts';
export { scatter } from '../systems/scatter/index.ts';
export { sky } from '../systems/sky/index.ts';
export { splines } from '../systems/splines/index.ts';
export { steering } from '../systems/steering/index.ts';
export { terrain } from '../systems/terrain/index.ts';
export { triggers } from '../systems/triggers/index.ts';
export { viewpoint } from '../systems/viewpoint/index.ts';
export { walker } from '../systems/walker/index.ts';
export { warmUp } from '../systems/warm-up/index.ts';
export { water } from '../systems/water/index.ts';
export { bench } from './devtools/bench/key.ts';
export { systemsNamed } from './devtools/peer-settings.ts';
export { profiler } from './devtools/profiler/key.ts';
export { editor } from './editor/key.ts';

// Entities

export { type Component, defineComponent, type Values } from '../components/define.ts';
export { field, NOBODY } from '../components/fields.ts';
export { Identity } from '../components/identity.ts';
export { addInterpolated, Interpolated } from '../components/interpolated.ts';
export { Light } from '../components/light.ts';
export { Marker } from '../components/marker.ts';
export { ChildOf, childrenOf, offsetOf, parentOf, setOffset, setParent } from '../components/parent.ts';
export { bytes, floats, ints, objects, readVector, writeVector } from '../components/store.ts';
export { addTransform, positionOf, setYaw, Transform, yawOf } from '../components/transform.ts';
export type { LevelEntities } from './engine/level-entities.ts';
export { defineCharacter, defineModel, findMarker, groundNear, spawnAt, spawnWalker } from './engine/spawning.ts';
export { loadWorld, saveWorld, type WorldSave, worldSaveSchema } from './engine/world-save.ts';
export type { EntityEntry } from './level/entities.ts';
export { entitiesWith } from './level/place.ts';

// Moving and colliding

export { Agent, type GoToOptions, goTo } from '../components/agent.ts';
export { Collider } from '../components/collider.ts';
export { PathCost } from '../components/path-cost.ts';
export { addSteering, fleeFrom, followPath, Steering, wander } from '../components/steering.ts';
export { addTrigger, addVisitor, countInside, Trigger, Visitor } from '../components/trigger.ts';
export { addWalker, haltWalker, jump, NO_SUPPORT, placeWalker, setWish, Walker } from '../components/walker.ts';
export { createHit, GROUND, type Hit, useColliders } from '../systems/collision/colliders.ts';
export { drawCollider } from '../systems/collision/draw.ts';
export { findPath } from '../systems/navigation/index.ts';
export { canSee } from '../systems/navigation/sight.ts';
export { usePlayer } from '../systems/player/player.ts';
export { type RaycastOptions, raycast } from '../systems/raycast/raycast.ts';
export { onTrigger } from '../systems/triggers/events.ts';
export { WALK_SPEED } from '../systems/walker/speeds.ts';

// Rigid bodies

export { applyForce, applyImpulse, Body, carry, release } from '../components/body.ts';
export { Joint } from '../components/joint.ts';
export { type Contact, type ContactHandlers, onContact } from '../systems/physics/events.ts';
export { loadPhysics } from '../systems/physics/index.ts';

// Characters

export { Animator, playClip, playGesture } from '../components/animator.ts';
export { addAttachment } from '../components/attachment.ts';
export { addCharacter, Character, showNode } from '../components/character.ts';
export { Face, say, setExpression, setShape } from '../components/face.ts';
export { Gaze, lookAt, lookAway } from '../components/gaze.ts';
export { Attachment } from '../components/parent.ts';
export { onClipEnd, onClipMark } from '../systems/characters/events.ts';
export { useCharacterModels } from '../systems/models/models.ts';

// Props, grass, birds and particles

export { Appearance, type MaterialAppearance, setAppearance } from '../components/appearance.ts';
export { addClearing, Clearing } from '../components/clearing.ts';
export { addFlock, Flock } from '../components/flock.ts';
export { addMotes, type MoteStyle, Motes } from '../components/motes.ts';
export { addProbeLight, ProbeLight } from '../components/probe-light.ts';
export { Prop } from '../components/prop.ts';
export { PropAnimator } from '../components/prop-animator.ts';
export { addTrampler, Trampler } from '../components/trampler.ts';
export { modelAsset } from '../systems/models/models.ts';
export { FIREFLIES, PETALS, POLLEN, SMOKE, SPARKLES, spawnMotes } from '../systems/particles/motes.ts';
export { useProps } from '../systems/props/props.ts';
export { modelFromGeometry } from './formats/gltf/from-geometry.ts';
export { gustAt } from './math/gust.ts';

// Roads, rivers and water

export { Fence, Pond, River, Road, Spline, type SplinePoint } from '../components/spline.ts';
export { type SplinePath, splinePath } from '../systems/splines/path.ts';
export { useWater } from '../systems/water/water.ts';
export type { Water } from './ground/water.ts';

// Scatter

export { type Scatter, useScatter } from '../systems/scatter/scatter.ts';
export type { Area } from './math/area.ts';
export { type Cell, COPY_FLOATS, createCell } from './scatter/place.ts';
export { forEachCell, type ScatterSet } from './scatter/set.ts';

// The camera

export { aimCamera } from '../components/camera.ts';
export { Follow } from '../components/follow.ts';
export { startFlight } from '../systems/camera/flight.ts';
export { type ScreenPoint, screenRay, worldToScreen } from '../systems/camera/screen.ts';
export { type Shot, useShots } from '../systems/camera/shots.ts';
export { useCamera } from './render/camera.ts';

// Drawing

export { drawLine } from '../systems/debug-lines/lines.ts';
export { drawArrow, drawBox, drawSphere } from '../systems/debug-lines/shapes.ts';
export { createBuffer, createVertexArray, drawFullscreen, drawIndexed, drawTriangles } from './gl/geometry.ts';
export type { Gpu } from './gl/gpu.ts';
export { createProgram, type Program } from './gl/program.ts';
export { drawQuads } from './gl/quads.ts';
export type { ShaderSource } from './gl/shader.ts';
export { createTexture } from './gl/texture.ts';
export type { BlendQueue } from './render/blend-queue.ts';
export { type Lighting, useLighting } from './render/lighting.ts';
export type { Painter, PainterSetup, PostEffect } from './render/painter.ts';
export { useRenderer } from './render/renderer.ts';

// Sound

export { addSound, Sound } from '../components/sound.ts';
export { BELLS, BIRDS, CHIME_STONES, CUES, FOOTSTEPS, soundFile } from '../systems/audio/sound-files.ts';
export { spawnSound, useSounds } from '../systems/audio/sounds.ts';

// Input, menus and saved data

export { useHud } from '../systems/hud/hud.ts';
export { addLabel, type Label, type LabelOptions } from '../systems/labels/labels.ts';
export { usePanels } from '../systems/menu/panels.ts';
export { openSettings, pauseFor, usePauseEntries } from '../systems/menu/requests.ts';
export { type Click, type Pointer, usePointer } from '../systems/pointer/pointer.ts';
export { useInput } from './engine/input.ts';
export { type Settings, useSettings } from './engine/settings.ts';
export type { Device } from './platform/input/input.ts';
export { actionLabel } from './platform/input/labels.ts';
export { isTrial, openSlot } from './platform/storage.ts';
export { element } from './platform/ui/dom.ts';
export {
  button,
  card,
  choice,
  dangerButton,
  fullscreenButton,
  keycap,
  note,
  row,
  showLine,
  slider,
  toggle,
  withKeycaps,
} from './platform/ui/widgets.ts';

// Maths

export { nonNegative, number, triple } from './formats/schema.ts';
export { linearColor } from './math/color.ts';
export { type Random, seededRandom } from './math/random.ts';
export { clamp, damp, lerp, RADIANS_PER_DEGREE, smoothstep, TAU, type Triple, wrapAngle } from './math/scalar.ts';

// Baking

export { bake } from './bake/bake.ts';
export { planBake } from './bake/plan.ts';

// Levels
export { type Arrival, goToLevel, keptResource } from './engine/levels.ts';

// Problems
export { type Problem, reportProblem } from './platform/problems.ts';
