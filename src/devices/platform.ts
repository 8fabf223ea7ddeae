// For the quirks that no event gives away until it is too late.

export const isMac = ({ platform }: Navigator): boolean => /^(Mac|iP)/.test(platform);

export const isWindows = ({ platform }: Navigator): boolean => /^Win/.test(platform);

export const isFirefox = ({ userAgent }: Navigator): boolean => /Firefox/.test(userAgent);
