empty list: [assertVisible: Add your first recipe]
form: [tapOn: Add Recipe, assertVisible: Save Recipe]
no name: [tapOn: Add Recipe, tapOn: Save Recipe, assertVisible: Please enter a menu name]
ingredient: [tapOn: Add Recipe, tapOn: Add ingredient, assertVisible: Qty]
back: [tapOn: Add Recipe, assertVisible: Save Recipe, tapOn: Back, assertVisible: Add your first recipe]
omelette: [tapOn: Add Recipe, tapOn: Menu Name, inputText: Omelette, tapOn: Save Recipe, assertVisible: Back of House]
soup:
  - tapOn: Add Recipe
  - tapOn: Menu Name
  - inputText: Tomato soup
  - tapOn: Description
  - inputText: Quick and cheap
  - tapOn: Save Recipe
  - assertVisible: Back of House
  - assertVisible: 'Tomato soup.*'
nothing is left: [assertVisible: Add your first recipe, assertVisible: Add Recipe]
