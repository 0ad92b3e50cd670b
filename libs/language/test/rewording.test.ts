import { expect, it } from 'vitest';
import { judgeRewording, type Rewording, type RewordingContext } from '../src/index.ts';

const TOPIC = new Set(['recipe']);

/** Those of some pairs, written as "old = new", that get another verdict. */
function misjudged(sort: RewordingContext['sort'], verdict: Rewording, pairs: string): string[] {
  return pairs.split(/\s*[|\n]\s*/).flatMap((pair) => {
    const [was = '', now = ''] = pair.split(' = ');
    const given = judgeRewording(was, now, { sort, topic: TOPIC });
    return given === verdict ? [] : `${pair}: ${given}`;
  });
}

it('takes a label for the same where every word is accounted for', () => {
  const pairs = `Load History = Show History | Back to Dashboard = Go to Dashboard | Verify = Confirm | Save Recipe = Store Recipe | Save Recipe = Save
    Save = Save entry | Calculate = Compute | Calculate = Calculate BMI | View Accounts = My Accounts
    Update User Info = Edit Profile | Transactions = Transaction History | Transactions = All transactions
    Add a new task... = Enter a task | Age = Your age | Age = Age (years) | Menu Name = Dish name | Next = Continue →
    Recipe name = Name of recipe | Weight (kg) = Body weight (kilograms) | Cart = Basket (2) | * = × | 📝 Tasks = 📋 Tasks
    Open navigation menu = Open menu | Generate Prediction = Run prediction | Username = User ID | Delete task = Remove
    Remember Me = Keep me signed in | Add to cart = Put in basket | Select Date = Pick a date
    Submit = Register | Pay now = Confirm | Checkout = Place order | Save Meal = Add to Diary | Save Meal = Save entry
    Generate Prediction = Predict | Calculate = Get result | Details = View results | CE = AC | Add = Add to recipes`;
  expect(misjudged('label', 'same', pairs)).toEqual([]);
});

it('knows a label that means something else', () => {
  const pairs = `Weight (lbs) = Weight (kg) | Save = Delete | Save = Save and publish | Delete photo = Delete photos
    Delete photo = Remove pictures | USD to INR = INR to USD | Transfer savings to checking = Move checking to savings
    Pay $25 = Pay $30 | Pay $25 = Pay €25 | Lunch = Dinner | MAR = MAY | Male = Female | Follow = Following | Lock = Unlock
    Delete = Delete all | Password = New password | History = Clear history | Start = Stop | + = - | Height = Weight
    Save = Don't save | Zoom in = Zoom out | From account = To account | Email = Phone | Log in = Log in with Google
    Show password = Hide password | Save = Save draft | Add recipe = Edit recipe | Yes = No | Log in = Log out
    Add to cart = Add to wishlist | Log in = Register | Submit = Pay | Submit = Reset | Submit = Cancel`;
  expect(misjudged('label', 'other', pairs)).toEqual([]);
});

it('does not guess at a label', () => {
  const pairs = `Add Meal = Add Exercise | Add = Add to favorites | Omelette Deluxe = Omelette | Pancakes = Waffles | Weight (kg) = Weight
    Delete = Delete recipe | Calculer = Annuler le calcul | Speichern = Nicht speichern
    Calories = Calories (kJ) | Submit = Check status | Send = Send abroad | Save photo = Save photo album
    Weight = Target weight | Account number = Card number | Settings = Help | Transfer complete = Transfer`;
  expect(misjudged('label', 'unknown', pairs)).toEqual([]);
});

it('lets a field say more or less of its thing, and name no other', () => {
  const same = 'Full name = Name | Age = Patient age | Task name = Recipe name | Title = What needs doing?';
  const unknown = 'Account number = Card number | Weight (lbs) = How much do you weigh? | Address = Billing address';
  expect([...misjudged('field', 'same', same), ...misjudged('field', 'unknown', unknown)]).toEqual([]);
});

it('lets a message change its tone, and nothing that it states', () => {
  const same = `Recipe saved = Recipe stored successfully | Saved = Recipe saved | Welcome, Ann = Welcome back, Ann
    No tasks yet! 🎉 = No tasks so far | Please enter your username = Username is required | Total $20 = Your total: $20
    Password must be at least 6 characters = Password needs at least 6 characters | Invalid email = Email is not valid
    No tasks yet = Nothing here yet | No data found for this date. = No entries for this day`;
  const other = `Transfer complete = Transfer failed | Saved = Saving | Recipe saved = Recipe not saved | BMI: 22.9 = BMI: 29.2
    5 kg = 5 lb | Normal = Overweight | Order placed = Order will be placed | ✅ Paid = ❌ Paid | 3 of 5 = 5 of 3
    At least 6 characters = At most 6 characters | Status: Active = Status: Inactive | Total = Total 0 | Correct! = Wrong!`;
  const unknown = `Welcome, Ann = Welcome | Welcome, Ann = Welcome, Bob | Saved = Saved locally | Task added = Task deleted
    Payment successful = Payment | Status: Open = Status`;
  expect([
    ...misjudged('message', 'same', same),
    ...misjudged('message', 'other', other),
    ...misjudged('message', 'unknown', unknown),
  ]).toEqual([]);
});
