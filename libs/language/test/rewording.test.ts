import { expect, it } from 'vitest';
import { judgeRewording, type Rewording, type RewordingContext } from '../src/index.ts';

const TOPIC = new Set(['recipe']);
const ALLOWED: Rewording[] = ['same', 'unopposed'];

/** Those of some pairs, written as "old = new", that get another verdict. */
function misjudged(sort: RewordingContext['sort'], verdicts: Rewording[], pairs: string, more = {}): string[] {
  return pairs.split(/\s*[|\n]\s*/).flatMap((pair) => {
    const [was = '', now = ''] = pair.split(' = ');
    const given = judgeRewording(was, now, { sort, topic: TOPIC, ...more });
    return verdicts.includes(given) ? [] : `${pair}: ${given}`;
  });
}

it('has nothing against a label in other words', () => {
  const pairs = `Load History = Show History | Back to Dashboard = Go to Dashboard | Verify = Confirm | Save Recipe = Store Recipe | Save Recipe = Save
    Save = Save entry | Calculate = Compute | Calculate = Calculate BMI | View Accounts = My Accounts
    Update User Info = Edit Profile | Transactions = Transaction History | Transactions = All transactions
    Next = Continue → | Cart = Basket (2) | * = × | 📝 Tasks = 📋 Tasks | Generate Prediction = Calculate Risk
    Open navigation menu = Open menu | Generate Prediction = Run prediction | Delete task = Remove
    Remember Me = Keep me signed in | Add to cart = Put in basket | Select Date = Pick a date | OK = Close
    Submit = Register | Pay now = Confirm | Checkout = Place order | Save Meal = Add to Diary | Save Meal = Save entry
    Generate Prediction = Predict | Calculate = Get result | Details = View results | CE = AC | Add = Add to recipes
    START QUIZ = Let's go! | START QUIZ = Play now | Add New = New Record | Add New = Create record | Submit = Create account
    Checkout = Pay now | Checkout = Complete purchase | Checkout = Proceed to payment | Save Meal = Done | Save Meal = Log it
    Change Theme = Appearance | Back to Dashboard = Return home | Transactions = Order history | Submit = Send form
    Add Exercise = Log a Workout | Difficulty = Choose a level | Del = ⌫ | Speichern = Sichern | Add a Meal = Log food`;
  expect(misjudged('label', ALLOWED, pairs)).toEqual([]);
});

it('says `same` only where words are shared', () => {
  expect([
    ...misjudged('label', ['same'], 'Save Recipe = Store Recipe | Cart = Basket | Price = Cost | * = ×'),
    ...misjudged('label', ['unopposed'], 'Verify = Confirm | Save = Blast | Pancakes = Waffles'),
  ]).toEqual([]);
});

it('knows a label that means something else', () => {
  const pairs = `Weight (lbs) = Weight (kg) | Save = Delete | Save = Save and publish | Delete photo = Delete photos
    Delete photo = Remove pictures | USD to INR = INR to USD | Transfer savings to checking = Move checking to savings
    Pay $25 = Pay $30 | Pay $25 = Pay €25 | Lunch = Dinner | MAR = MAY | Male = Female | Follow = Following | Lock = Unlock
    Delete = Delete all | Password = New password | History = Clear history | Start = Stop | + = - | Height = Weight
    Save = Don't save | Zoom in = Zoom out | From account = To account | Email = Phone
    Save = Save draft | Add recipe = Edit recipe | Yes = No | Log in = Log out | Verify = Suspend | Add = Buy now
    Add to cart = Add to wishlist | Log in = Register | Submit = Pay | Submit = Reset | Submit = Cancel | Add New = Export
    Checkout = Empty cart | Add to cart = Sold out | Save Recipe = Discard Recipe | Details = Share details | Save = Back`;
  expect(misjudged('label', ['other'], pairs)).toEqual([]);
});

it('doubts a label that may be about another thing or deed', () => {
  const pairs = `Add Meal = Add Exercise | Add = Add to favorites | Weight (kg) = Weight | Save photo = Save video
    Delete = Delete account | Send = Send abroad | Place order = Place monthly order | Open = Apply | Delete = Confirm
    Weight = Target weight | Home loan = Car loan | Add recipe = View recipes | Submit = Print | Show password = Hide password
    Book appointment = Book video appointment | Submit = Start over | Submit = Skip
    Log in = Log in with Google | Checkout = Continue shopping`;
  expect(misjudged('label', ['unknown', 'other'], pairs)).toEqual([]);
});

it('takes two things that the app has side by side for two', () => {
  const areRivals = (was: string, now: string): boolean => was === 'meal' && now === 'exercise';
  expect(misjudged('message', ['other'], 'Meal saved = Your exercise is logged', { areRivals })).toEqual([]);
});

it('lets a field say more or less of its thing, and name no other', () => {
  const same = `Full name = Name | Age = Patient age | Task name = Recipe name | Title = What needs doing? | Price = Subtotal
    Add a new task... = Enter a task | Age = Your age | Age = Age (years) | Menu Name = Dish name | Username = User ID
    Recipe name = Name of recipe | Weight (kg) = Body weight (kilograms) | Username = Nickname | Duration (minutes) = Minutes`;
  const other = `Account number = Card number | Weight (lbs) = How much do you weigh? | Address = Billing address
    Calories = Calories (joules) | Add a new task... = Search tasks | Total = Subtotal | Password = Confirm password`;
  expect([...misjudged('field', ALLOWED, same), ...misjudged('field', ['unknown', 'other'], other)]).toEqual([]);
});

it('lets a heading be any name that is not of another screen', () => {
  const same = `Form Output = Your Details | Operational Dashboard = Operations Overview | Choose Theme = Pick a look
    YOUR CART = Order summary | Alert = Missing information | Add New Record = New Train Entry | Log Meal = New Meal
    Welcome to Royal Bank of Canada = Welcome to RBC | 📝 To-Do List = My Tasks | Your Accounts = Account overview`;
  const other = `Savings Transactions = Chequing Transactions | Hello Ann = Hello Bob | Add Record = Edit Record
    Coming Soon: Profile = Coming Soon: Login | Dashboard = Account locked | Receipt = Payment pending | Welcome, Ann = Welcome`;
  expect([...misjudged('heading', ALLOWED, same), ...misjudged('heading', ['unknown', 'other'], other)]).toEqual([]);
});

it('lets a message be put in any words that bring the same news', () => {
  const pairs = `Recipe saved = Recipe stored successfully | Saved = Recipe saved | Welcome, Ann = Welcome back, Ann
    No tasks yet! 🎉 = No tasks so far | Please enter your username = Username is required | Total $20 = Your total: $20
    Password must be at least 6 characters = Password needs at least 6 characters | Invalid email = Email is not valid
    Password must be at least 6 characters = Use at least 6 characters for your password | Meal saved! = Meal logged ✅
    Password must be at least 6 characters = Your password needs 6 or more characters | Cart is empty = Nothing in your bag yet
    No tasks yet = Nothing here yet | No data found for this date. = No entries for this day | Meal saved! = Meal added to your diary
    No records found matching filters. = No records match your filters | Please enter your email = Email cannot be empty
    Please select all options before getting results. = Fill in every field to see your result. | Exercise saved! = Workout logged!
    No data for selected period = Nothing to show for this period | Cart is empty = Your cart has no items | Meal saved! = Saved!
    Name: Ann Gender: Male = Name: Ann Sex: Male | Balance: $25 = Available: $25 | Added to Cart 🛒 = Item added to your bag
    No tasks yet! 🎉 = Your list is empty | Time today: 20 / 30 minutes = Time today: 20 / 30 min | Order placed! = Thanks for your order!`;
  expect(misjudged('message', ALLOWED, pairs)).toEqual([]);
});

it('lets a message change nothing that it states', () => {
  const other = `Transfer complete = Transfer failed | Saved = Saving | Recipe saved = Recipe not saved | BMI: 22.9 = BMI: 29.2
    5 kg = 5 lb | Normal = Overweight | Order placed = Order will be placed | ✅ Paid = ❌ Paid | 3 of 5 = 5 of 3
    At least 6 characters = At most 6 characters | Status: Active = Status: Inactive | Total = Total 0 | Correct! = Wrong!
    Task added = Task deleted | Meal saved! = Please enter a meal | Email is required = Email saved | Ann paid Bob = Bob paid Ann
    Password must be at least 6 characters = Use 8 or more characters | Added to Cart = Updated Favorites
    Password must contain a digit = Password must not contain a digit | Please enter your email = Please enter your phone`;
  const unknown = `Welcome, Ann = Welcome | Welcome, Ann = Welcome, Bob | Saved = Saved locally | Healthy = Barely healthy
    Payment successful = Payment | Status: Open = Status | Meal saved! = Exercise saved! | Meal saved! = Workout logged
    Please enter your email = Please enter a valid email | Please enter your email = Email is already taken | Healthy = At risk
    Your parcel is on the way = Your parcel went back to the depot | Booking confirmed = Booking is on the waiting list
    Payment confirmed = Payment confirmed and refunded | Sent to Ann = Sent | Cart is empty = Cart is full
    Country: Jordan Remember Me: Yes = Country: Egypt Keep Me: Yes | No tasks yet = No messages yet | Order placed = Order placed twice
    Password must be at least 6 characters = Password must be 6 characters | Saved = Saved offline | Ann was added = Added
    Clocked in = Clocked out | Timer started = Timer completed | Meal saved! = Meal already saved | BMI: 24.4 = BMR: 24.4
    Password is too short = Password is too long | Please enter your email = Please check your email`;
  expect([...misjudged('message', ['other'], other), ...misjudged('message', ['unknown', 'other'], unknown)]).toEqual(
    [],
  );
});

it('lets a value gain a plain word, and no other', () => {
  expect([
    ...misjudged('value', ['other'], 'Interest $10.00 = Interest $-10.00'),
    ...misjudged('value', ['same'], 'Dark = Dark mode | Easy = Easy level'),
    ...misjudged(
      'value',
      ['unknown'],
      'Jordan = Japan | Jan = January | System = System default | Omelette Deluxe = Omelette | Omelette = Omelette Deluxe',
    ),
  ]).toEqual([]);
});

it('cannot tell whether a narrower caption is of the same figure', () => {
  expect(judgeRewording('Balance: $25', 'Previous balance: $25', { sort: 'message' })).toBe('unknown');
});
