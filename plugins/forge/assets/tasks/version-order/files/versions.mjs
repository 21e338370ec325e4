export const sortVersions = (versions) => versions.sort()
