// The little of CanvasKit that is needed here.
interface Picture {
  delete(): void;
}
interface Canvas {
  drawPicture(picture: Picture): void;
}
interface Recorder {
  beginRecording(bounds: number[]): Canvas;
  finishRecordingAsPicture(): Picture;
  delete(): void;
}
interface Surface {
  getCanvas(): Canvas;
  flush(): void;
  makeImageSnapshot(...given: unknown[]): unknown;
  width(): number;
  height(): number;
  isDeleted(): boolean;
}
interface CanvasKit {
  Surface: { prototype: Surface };
  PictureRecorder: new () => Recorder;
}

/** One frame on its way from a surface, through a bitmap, to a canvas of the page. It has a picture if it is unpainted. */
interface Frame {
  surface: Surface;
  picture?: Picture;
  takeBitmap?: () => ImageBitmap | Promise<ImageBitmap>;
}

/**
 * Runs in the page, so it uses nothing from outside itself. With no GPU most of a frame's time goes to its pixels, which
 * only a screenshot reads. So frames are recorded, and the function that this gives paints the last one. A surface is
 * treated so only once a frame of it has been followed to the screen: any other engine paints as it always does.
 */
export function paintOnDemand(): () => Promise<void> {
  const followed = new WeakSet<Surface>();
  const recordings = new WeakMap<Surface, { recorder: Recorder; canvas: Canvas }>();
  const bitmaps = new WeakMap<ImageBitmap, Frame>();
  const unpainted = new Map<ImageBitmapRenderingContext, Frame>();
  const { transferFromImageBitmap } = ImageBitmapRenderingContext.prototype;
  let original: Pick<Surface, 'getCanvas' | 'flush'> | undefined;
  let flushed: Frame | undefined;
  /** From a screenshot to the next input, so that no blank frame comes between the painting and the shot. */
  let isWanted = false;

  function paint({ surface, picture }: Frame): void {
    if (!picture || !original) return;
    original.getCanvas.call(surface).drawPicture(picture);
    original.flush.call(surface);
  }

  function endRecording(surface: Surface): Frame {
    const { recorder } = recordings.get(surface) ?? {};
    recordings.delete(surface);
    const picture = recorder?.finishRecordingAsPicture();
    recorder?.delete();
    return { surface, picture };
  }

  function watch({ Surface: { prototype }, PictureRecorder }: CanvasKit): void {
    const { getCanvas, flush, makeImageSnapshot } = prototype;
    original = { getCanvas, flush };
    prototype.getCanvas = function () {
      if (followed.has(this) && !isWanted && !recordings.has(this)) {
        const recorder = new PictureRecorder();
        recordings.set(this, { recorder, canvas: recorder.beginRecording([0, 0, this.width(), this.height()]) });
      }
      return recordings.get(this)?.canvas ?? getCanvas.call(this);
    };
    prototype.flush = function () {
      flushed?.picture?.delete();
      flushed = endRecording(this);
      if (!flushed.picture) flush.call(this);
    };
    // The app is making an image of its own, and needs the pixels.
    prototype.makeImageSnapshot = function (...given) {
      const frame = flushed?.surface === this && !recordings.has(this) ? flushed : endRecording(this);
      paint(frame);
      frame.picture = void frame.picture?.delete();
      return makeImageSnapshot.apply(this, given);
    };
  }

  /** The engine takes its bitmap straight after the flush. */
  function follow<Taken extends ImageBitmap | Promise<ImageBitmap>>(takeBitmap: () => Taken): Taken {
    const frame = flushed && { ...flushed, takeBitmap };
    flushed = undefined;
    const taken = takeBitmap();
    if (frame && taken instanceof ImageBitmap) bitmaps.set(taken, frame);
    else if (frame) Promise.resolve(taken).then((bitmap) => bitmaps.set(bitmap, frame), Boolean);
    return taken;
  }

  async function paintAll(): Promise<void> {
    for (const [display, frame] of unpainted) {
      const isShown = !frame.surface.isDeleted() && (display.canvas as HTMLCanvasElement).isConnected;
      if (isShown) paint(frame);
      const bitmap = isShown ? await frame.takeBitmap?.() : undefined;
      // A newer frame may have come meanwhile.
      if (unpainted.get(display) !== frame) continue;
      if (bitmap) transferFromImageBitmap.call(display, bitmap);
      frame.picture?.delete();
      unpainted.delete(display);
    }
  }

  const { transferToImageBitmap } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.transferToImageBitmap = function () {
    return follow(() => transferToImageBitmap.call(this));
  };
  window.createImageBitmap = new Proxy(createImageBitmap, {
    apply(create, self, given): Promise<ImageBitmap> {
      const take = (): Promise<ImageBitmap> => Reflect.apply(create, self, given);
      return given[0] instanceof OffscreenCanvas || given[0] instanceof HTMLCanvasElement ? follow(take) : take();
    },
  });
  ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (bitmap) {
    const frame = bitmap ? bitmaps.get(bitmap) : undefined;
    transferFromImageBitmap.call(this, bitmap);
    unpainted.get(this)?.picture?.delete();
    unpainted.delete(this);
    if (frame) followed.add(frame.surface);
    if (frame?.picture) unpainted.set(this, frame);
    if (isWanted) void paintAll();
  };

  let canvasKit: CanvasKit | undefined;
  Object.defineProperty(window, 'flutterCanvasKit', {
    configurable: true,
    get: () => canvasKit,
    set(given: CanvasKit | undefined) {
      if (given?.Surface && !original) watch(given);
      canvasKit = given;
    },
  });
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (isWanted = false), true);
  return () => ((isWanted = true), paintAll());
}
