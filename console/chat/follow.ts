import { useCallback, useEffect, useRef, useState } from "react";

const NEAR_END_PX = 40;

/** Keeps a growing list scrolled to its end, until the person scrolls up to read. */
export function useFollow() {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(true);
  const follow = useCallback(() => setFollowing(true), []);

  useEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;
    let lastTop = box.scrollTop;
    // Growth also moves the end away, so only a move upwards counts as leaving it.
    const onScroll = (): void => {
      if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX) setFollowing(true);
      else if (box.scrollTop < lastTop) setFollowing(false);
      lastTop = box.scrollTop;
    };
    const sizes = new ResizeObserver(() => {
      if (following && box.querySelector("[role=log] > *")) box.scrollTop = box.scrollHeight;
    });
    box.addEventListener("scroll", onScroll, { passive: true });
    sizes.observe(box);
    sizes.observe(content.current);
    return () => {
      box.removeEventListener("scroll", onScroll);
      sizes.disconnect();
    };
  }, [following]);

  return { scroller, content, following, follow };
}
