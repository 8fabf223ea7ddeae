// Platform checks, for the quirks that cannot be detected from events in time.

export const isMac = ({ platform }: Navigator): boolean => /^(Mac|iP)/.test(platform);

export const isWindows = ({ platform }: Navigator): boolean => /^Win/.test(platform);

export const isFirefox = ({ userAgent }: Navigator): boolean => /Firefox/.test(userAgent);
