export function drawHouse() {}
