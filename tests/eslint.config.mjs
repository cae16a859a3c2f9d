import js from '@eslint/js';
import globals from 'globals';

export default [
	js.configs.recommended,
	{
		languageOptions: { globals: globals.node },
		rules: {
			eqeqeq: 'error',
			'prefer-const': 'error',
			// Terminal output is what these tests read.
			'no-control-regex': 'off',
			'no-regex-spaces': 'off',
		},
	},
];
