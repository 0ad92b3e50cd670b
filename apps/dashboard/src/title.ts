export const TITLE = 'MaestroSmith';
