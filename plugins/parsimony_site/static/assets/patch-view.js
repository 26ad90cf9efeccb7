async function patchesSection() {}
