import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    files: ["page/**/*.js"],
    // The scripts share one scope. tsc sees them together, so it is what finds an unknown name.
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from a board or a circuit must stay text.",
        })),
      ],
    },
  },
];
